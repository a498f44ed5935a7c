package kerasnlu.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One slot's list. Its keys are phrases: folded words, joined by spaces. */
public final class Entries {
  private static final int FULL_STRENGTH_BYTES = 16;

  /** Each phrase that the user listed, in order, and its value. */
  public final Map<String, Object> listed;

  /** Phrases with their accents, where only those tell two values apart: "Peña" from "Pena". */
  public final Map<String, Object> accented;

  public final boolean closed;

  /** The words of {@link #seen}. */
  public final Set<String> seenWords = new HashSet<>();

  /** Null if nothing is listed, or the model matches its lists exactly. */
  public final PhoneticList phonetic;

  /** Phrases that filled the slot in training. They are hints, and outlast a change of list. */
  public final List<String> seen;

  public Entries(
      Map<String, Object> listed,
      Map<String, Object> accented,
      boolean closed,
      List<String> seen,
      Phonetics phonetics) {
    this.listed = listed;
    this.accented = accented;
    this.closed = closed;
    this.seen = seen;
    for (String phrase : seen) {
      Collections.addAll(seenWords, phrase.split(" ", -1));
    }
    phonetic = phonetics == null || listed.isEmpty() ? null : new PhoneticList(listed, phonetics);
  }

  /** From 0 to 1: the longer a phrase is, the less likely it is to match by chance. */
  public static float strength(String phrase) {
    int bytes = phrase.getBytes(UTF_8).length;
    return (float) Math.min(bytes - 1, FULL_STRENGTH_BYTES) / FULL_STRENGTH_BYTES;
  }
}
