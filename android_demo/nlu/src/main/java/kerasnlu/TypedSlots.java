package kerasnlu;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import kerasnlu.internal.parsing.Bundle;
import kerasnlu.internal.text.Characters;
import kerasnlu.internal.text.Word;
import kerasnlu.internal.values.context.RequestValues;
import kerasnlu.internal.values.context.Resolved;
import kerasnlu.internal.values.context.SlotWords;

/** Gives the typed slots of a result their values. */
final class TypedSlots {
  private TypedSlots() {}

  /**
   * Replaces each typed slot with its resolved form. A list's value is what is resolved: "max" as
   * "100".
   *
   * @param slots all those of one request, each with its list's value or else its visible text
   */
  static void resolve(
      List<Slot> slots, List<Word> words, Bundle bundle, LocalDateTime now, ZoneOffset offset) {
    if (slots.stream().noneMatch(slot -> bundle.types.containsKey(slot.name))) {
      return;
    }
    List<SlotWords> located = new ArrayList<>();
    for (Slot slot : slots) {
      String type = bundle.types.get(slot.name);
      int first = wordsBefore(words, slot.start);
      int last = wordsBefore(words, slot.end);
      List<Word> canonical = type == null ? null : canonical(slot, bundle.characters);
      located.add(new SlotWords(type, first, last, slot.role, slot.group, canonical));
    }
    List<Resolved> resolved = RequestValues.resolveAll(located, words, now, offset);
    for (int index = 0; index < slots.size(); index++) {
      slots.set(index, new Slot(slots.get(index), resolved.get(index)));
    }
  }

  private static int wordsBefore(List<Word> words, int place) {
    return (int) words.stream().filter(word -> word.start < place).count();
  }

  /** The words of a list's value, unless they are the words that were said. */
  private static List<Word> canonical(Slot slot, Characters characters) {
    if (slot.value instanceof Number) {
      return characters.words(new BigDecimal(slot.value.toString()).toPlainString());
    }
    List<Word> words = characters.words((String) slot.value);
    List<Word> said = characters.words(slot.text);
    boolean isSame = words.size() == said.size();
    for (int index = 0; isSame && index < words.size(); index++) {
      isSame = words.get(index).folded.equals(said.get(index).folded);
    }
    return isSame ? null : words;
  }
}
