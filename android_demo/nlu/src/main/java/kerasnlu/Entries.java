package kerasnlu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import kerasnlu.values.Word;

/** One slot's list. Its keys are phrases: folded words, joined by spaces. */
final class Entries {
  private static final int FULL_STRENGTH_BYTES = 16;

  /** Each phrase that the user listed, and its value. */
  final Map<String, Object> listed;

  final boolean closed;

  /** Phrases that filled the slot in training. They are hints, and outlast a change of list. */
  final List<String> seen;

  Entries(Map<String, Object> listed, boolean closed, List<String> seen) {
    this.listed = listed;
    this.closed = closed;
    this.seen = seen;
  }

  /** The same hints beside a new list, which is given as values with their synonyms. */
  Entries with(
      Map<String, ? extends Collection<String>> values, boolean closed, Characters characters) {
    Map<String, Object> phrases = new HashMap<>();
    for (Map.Entry<String, ? extends Collection<String>> value : values.entrySet()) {
      for (String synonym : requireNonNull(value.getValue(), "synonyms")) {
        phrases.put(phrase(characters.words(requireNonNull(synonym, "synonym"))), value.getKey());
      }
    }
    // A value's own spelling comes last, so that it wins over another value's synonym.
    for (String value : values.keySet()) {
      phrases.put(phrase(characters.words(requireNonNull(value, "value"))), value);
    }
    phrases.remove("");
    return new Entries(phrases, closed, seen);
  }

  static String phrase(List<Word> words) {
    StringJoiner phrase = new StringJoiner(" ");
    for (Word word : words) {
      phrase.add(word.folded);
    }
    return phrase.toString();
  }

  /** From 0 to 1: the longer a phrase is, the less likely it is to match by chance. */
  static float strength(String phrase) {
    int bytes = phrase.getBytes(UTF_8).length;
    return (float) Math.min(bytes - 1, FULL_STRENGTH_BYTES) / FULL_STRENGTH_BYTES;
  }
}
