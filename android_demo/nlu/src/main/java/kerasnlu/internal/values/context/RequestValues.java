package kerasnlu.internal.values.context;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kerasnlu.internal.text.Word;
import kerasnlu.internal.values.Resolver;

/** The values of all the slots of one request, each read with the words and slots around it. */
public final class RequestValues {
  private static final List<String> AMOUNTS =
      Arrays.asList("number", "percentage", "temperature", "duration");

  private RequestValues() {}

  /**
   * @param slots every slot, typed or not, in the order in which they were said
   * @param now what dates and times are relative to
   * @param offset what to append to a time, or null
   */
  public static List<Resolved> resolveAll(
      List<SlotWords> slots, List<Word> words, LocalDateTime now, ZoneOffset offset) {
    Request request = new Request(slots, words);
    for (int index = 0; index < slots.size(); index++) {
      Bounds.widen(request, index, now);
    }
    Map<Integer, String> scheduled = scheduled(request, now.withNano(0), offset);
    List<Resolved> resolved = new ArrayList<>();
    for (int index = 0; index < slots.size(); index++) {
      resolved.add(
          scheduled.containsKey(index)
              ? new Resolved(scheduled.get(index))
              : resolved(request, request.slots.get(index), now, offset));
    }
    return resolved;
  }

  private static Map<Integer, String> scheduled(
      Request request, LocalDateTime now, ZoneOffset offset) {
    Map<Integer, String> unresolved = new HashMap<>();
    request.indicesOf("time").forEach(index -> unresolved.put(index, null));
    try {
      return unresolved.isEmpty() ? unresolved : new Schedule(request, now, offset).values();
    } catch (DateTimeException outsideTheCalendar) {
      return unresolved;
    }
  }

  private static Resolved resolved(
      Request request, SlotWords slot, LocalDateTime now, ZoneOffset offset) {
    if (slot.type == null) {
      return new Resolved(null);
    }
    Change change = AMOUNTS.contains(slot.type) ? Change.in(request, slot) : null;
    if (change == null) {
      return new Resolved(Resolver.resolve(slot.type, request.said(slot), now, offset));
    }
    List<Word> amount = slot.canonical == null ? change.amount : slot.canonical;
    Number value = (Number) Resolver.resolve(slot.type, amount, now, offset);
    if (value == null) {
      return new Resolved(null, true, null);
    }
    if (value.doubleValue() < 0) {
      // "by -2" has its own direction, which "lower it by -2" makes doubtful.
      return new Resolved(value, true, change.directions.isEmpty() ? value : null);
    }
    if (change.directions.size() != 1) {
      return new Resolved(value, true, null);
    }
    return new Resolved(value, true, change.directions.contains(1) ? value : negated(value));
  }

  private static Number negated(Number value) {
    return value instanceof Long ? (Number) (-value.longValue()) : (Number) (-value.doubleValue());
  }
}
