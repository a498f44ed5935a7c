package kerasnlu.internal.parsing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import kerasnlu.internal.decoding.Span;
import kerasnlu.internal.text.Entries;
import kerasnlu.internal.text.Pattern;
import kerasnlu.internal.text.SlotPattern;
import kerasnlu.internal.text.Utterance;

/** Finds what one slot's words stand for in its list or its pattern. */
public final class Lookup {
  /** The words that have a value, which may be fewer than the slot's. */
  public static final class Reading {
    public final int start;
    public final int end;

    /** Null where neither the list nor the pattern has these words. */
    public final Object value;

    /** What the confidence is multiplied by. */
    public final double factor;

    /** Whether a closed list refused the words that the tagger chose. */
    public final boolean unlisted;

    Reading(int start, int end, Object value, double factor, boolean unlisted) {
      this.start = start;
      this.end = end;
      this.value = value;
      this.factor = factor;
      this.unlisted = unlisted;
    }
  }

  private final Bundle bundle;
  private final Utterance utterance;
  private final Span slot;
  private final Entries entries;
  private final SlotPattern given;
  private final double doubt;

  public Lookup(Bundle bundle, Query query, Span slot) {
    this.bundle = bundle;
    this.slot = slot;
    utterance = query.utterance;
    entries = query.lists.get(bundle.labels.slots[slot.label].list);
    given = bundle.patterns.get(bundle.labels.slots[slot.label].name);
    doubt = bundle.constants.unlistedFactor;
  }

  /** An exact entry, else the pattern's spelling, else a near entry, else a part of the words. */
  public Reading read() {
    if (bundle.textSlots.get(slot.label)) {
      return whole(null, 1);
    }
    Object value = listed(slot.start, slot.end);
    if (value != null) {
      return whole(value, 1);
    }
    Reading fitting = given == null || entries.closed ? null : byPattern();
    if (fitting != null) {
      return fitting;
    }
    value = near();
    if (value != null) {
      return whole(value, bundle.hearing.nearFactor);
    }
    return entries.closed ? longestEntry() : whole(null, given != null && given.strict ? doubt : 1);
  }

  private Reading whole(Object value, double factor) {
    return new Reading(slot.start, slot.end, value, factor, false);
  }

  private Object listed(int start, int end) {
    Object value = null;
    if (bundle.hearing != null && !entries.accented.isEmpty()) {
      String phrase = bundle.hearing.accented(utterance.text(start, end), bundle.characters);
      value = entries.accented.get(phrase);
    }
    if (value == null) {
      value = entries.listed.get(utterance.phrase(start, end));
    }
    if (value == null && entries.heard != null) {
      value = entries.heard.same(utterance.folded.subList(start, end));
    }
    return value;
  }

  private Reading byPattern() {
    List<Pattern.Found> inside =
        given.pattern.find(utterance.text, utterance.words.subList(slot.start, slot.end));
    if (inside.size() != 1) {
      return null;
    }
    int start = slot.start + inside.get(0).start;
    int end = slot.start + inside.get(0).end;
    List<String> dropped = wordsAround(start, end);
    if (!given.strict && !dropped.isEmpty()) {
      return null;
    }
    double factor = bundle.commonWords.containsAll(dropped) ? 1 : doubt;
    return new Reading(start, end, inside.get(0).value, factor, false);
  }

  private Object near() {
    if (entries.heard == null || bundle.typeOf(slot.label) != null) {
      return null;
    }
    List<String> words = utterance.folded.subList(slot.start, slot.end);
    return entries.heard.near(words, this::isKnown, !isFrame(words));
  }

  private Reading longestEntry() {
    for (int size = slot.end - slot.start - 1; size > 0; size--) {
      for (int start = slot.start; start + size <= slot.end; start++) {
        Object value = listed(start, start + size);
        if (value != null) {
          // "the kitchen" is the kitchen, but "john smith" may be someone else than John.
          boolean sure = isFrame(wordsAround(start, start + size));
          return new Reading(start, start + size, value, sure ? 1 : doubt, !sure);
        }
      }
    }
    return new Reading(slot.start, slot.end, null, doubt, true);
  }

  /** The slot's words before {@code start}, and from {@code end} on. */
  private List<String> wordsAround(int start, int end) {
    List<String> words = new ArrayList<>(utterance.folded.subList(slot.start, start));
    words.addAll(utterance.folded.subList(end, slot.end));
    return words;
  }

  private boolean isKnown(String word) {
    return bundle.commonWords.contains(word)
        || (bundle.speller != null && bundle.speller.knows(word))
        || bundle.tokenizer.isPiece(word);
  }

  /** Whether the slot's words are only such as "please", which frame a value. */
  public boolean isFrame() {
    return isFrame(utterance.folded.subList(slot.start, slot.end));
  }

  /** Whether these are all common words, and none was part of a training value of the slot. */
  private boolean isFrame(List<String> words) {
    return bundle.commonWords.containsAll(words) && Collections.disjoint(entries.seenWords, words);
  }
}
