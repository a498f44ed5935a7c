package kerasnlu.internal.values.context;

import static java.util.Collections.emptyList;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import kerasnlu.internal.values.Resolver;

/** Words of a value that the tagger left outside its slot, such as "in" before "20 minutes". */
final class Bounds {
  private Bounds() {}

  /** Gives a slot the known phrases beside it, where it resolves with them. */
  static void widen(Request request, int index, LocalDateTime now) {
    SlotWords slot = request.slots.get(index);
    if (slot.type == null || slot.canonical != null) {
      return;
    }
    BiPredicate<Integer, Integer> resolves =
        (first, last) ->
            Resolver.resolve(slot.type, request.words.subList(first, last), now, null) != null;
    List<Integer> firsts = new ArrayList<>();
    for (String[] phrase : Cues.WORDS_BEFORE.getOrDefault(slot.type, emptyList())) {
      int first = slot.first - phrase.length;
      // Not in "check in 8h30".
      if (isAt(request, first, phrase)
          && !(phrase[0].equals("in") && resolves.test(slot.first, slot.last))) {
        firsts.add(first);
      }
    }
    List<Integer> lasts = new ArrayList<>();
    for (String[] phrase : Cues.WORDS_AFTER.getOrDefault(slot.type, emptyList())) {
      if (isAt(request, slot.last, phrase) && !isAt(request, slot.last, "am", "i")) {
        lasts.add(slot.last + phrase.length);
      }
    }
    firsts.add(slot.first);
    lasts.add(slot.last);
    for (int first : firsts) {
      for (int last : lasts) {
        if ((first != slot.first || last != slot.last) && resolves.test(first, last)) {
          request.place(index, first, last);
          return;
        }
      }
    }
  }

  private static boolean isAt(Request request, int first, String... phrase) {
    for (int offset = 0; offset < phrase.length; offset++) {
      if (!phrase[offset].equals(request.freeWord(first + offset))) {
        return false;
      }
    }
    return true;
  }
}
