package kerasnlu.internal.values.context;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import kerasnlu.internal.text.Word;
import kerasnlu.internal.values.Lexer;

/** The words of a request, and which of them are in slots. A word is free if it is in none. */
final class Request {
  final List<SlotWords> slots;
  final List<Word> words;
  private final String[] lower;
  private final boolean[] isTaken;

  Request(List<SlotWords> slots, List<Word> words) {
    this.slots = new ArrayList<>(slots);
    this.words = words;
    lower = words.stream().map(Lexer::lower).toArray(String[]::new);
    isTaken = new boolean[words.size()];
    slots.forEach(slot -> Arrays.fill(isTaken, slot.first, slot.last, true));
  }

  /** Gives a slot these bounds, which hold its present ones. */
  void place(int index, int first, int last) {
    SlotWords slot = slots.get(index);
    slots.set(index, new SlotWords(slot.type, first, last, slot.role, slot.group, slot.canonical));
    Arrays.fill(isTaken, first, last, true);
  }

  List<Integer> indicesOf(String... types) {
    List<Integer> indices = new ArrayList<>();
    for (int index = 0; index < slots.size(); index++) {
      if (Arrays.asList(types).contains(slots.get(index).type)) {
        indices.add(index);
      }
    }
    return indices;
  }

  String word(int index) {
    return lower[index];
  }

  /** Null for a word in a slot, or beyond the ends. */
  String freeWord(int index) {
    return index >= 0 && index < lower.length && !isTaken[index] ? lower[index] : null;
  }

  boolean hasFree(int first, int last, Collection<String> wanted) {
    for (int index = first; index < last; index++) {
      if (wanted.contains(freeWord(index))) {
        return true;
      }
    }
    return false;
  }

  /** Where the free words that end at {@code index} start, if there are at most {@code most}. */
  int freeBefore(int index, int most) {
    int first = index;
    while (index - first < most && freeWord(first - 1) != null) {
      first--;
    }
    return first;
  }

  int freeAfter(int index, int most) {
    int last = index;
    while (last - index < most && freeWord(last) != null) {
      last++;
    }
    return last;
  }

  /** The words to read for a slot. */
  List<Word> said(SlotWords slot) {
    return slot.canonical == null ? words.subList(slot.first, slot.last) : slot.canonical;
  }
}
