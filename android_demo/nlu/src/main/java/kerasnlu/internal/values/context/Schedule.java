package kerasnlu.internal.values.context;

import static java.util.Collections.singletonList;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kerasnlu.internal.values.Intervals;
import kerasnlu.internal.values.Intervals.Interval;
import kerasnlu.internal.values.Resolver;
import kerasnlu.internal.values.Times;
import kerasnlu.internal.values.Times.Clock;
import kerasnlu.internal.values.Times.Dated;
import kerasnlu.internal.values.Tokens;
import kerasnlu.internal.values.Vocabulary;

/** Gives each time of a request its day, and its morning or evening, from the rest of it. */
final class Schedule {
  private static final Tokens NONE = Tokens.of();

  private final Request request;
  private final LocalDateTime now;
  private final LocalDate today;
  private final ZoneOffset offset;

  /** By where the day was said, so that times which share it agree. */
  private final Map<Integer, LocalDate> chosen = new HashMap<>();

  /** {@code now} has no fraction of a second. */
  Schedule(Request request, LocalDateTime now, ZoneOffset offset) {
    this.request = request;
    this.now = now;
    this.today = now.toLocalDate();
    this.offset = offset;
  }

  /**
   * By slot index: each time that depends on other words, or null if it is unresolved, and each
   * date that a time is on. A date is here because its time may move it: after nine on a Wednesday,
   * "wednesday at 9 am" is a week away.
   */
  Map<Integer, String> values() {
    Map<Integer, String> found = new HashMap<>();
    List<TimeSlot> times = TimeSlot.allOf(request, today);
    for (int index = 1; index < times.size(); index++) {
      TimeSlot first = times.get(index - 1);
      TimeSlot second = times.get(index);
      Interval ends = isRange(first, second) ? range(first, second) : null;
      if (ends != null) {
        found.put(first.index, Resolver.iso(ends.start, offset));
        found.put(second.index, Resolver.iso(ends.end, offset));
      }
    }
    for (TimeSlot time : times) {
      boolean isAlone = time.day == null && time.parts.isEmpty() && !time.isUnclear;
      if (found.containsKey(time.index) || isAlone) {
        continue;
      }
      boolean isShared =
          times.stream().filter(one -> Objects.equals(one.day, time.day)).count() > 1;
      found.put(time.index, Resolver.iso(moment(time, isShared), offset));
      if (time.day != null && time.day.slot != null && chosen.containsKey(time.day.first)) {
        SlotWords slot = request.slots.get(time.day.slot);
        if (slot.is("date") && Resolver.resolve("date", request.said(slot), now, null) != null) {
          found.put(time.day.slot, chosen.get(time.day.first).toString());
        }
      }
    }
    return found;
  }

  private LocalDateTime moment(TimeSlot time, boolean isShared) {
    Clock own = Times.clock(time.tokens, today, NONE);
    if (own == null) {
      return Times.fromNow(time.tokens, now);
    }
    boolean isExact = own.readings.size() == 1;
    Tokens said = isExact && time.parts.equals(Mention.BY_DAY) ? NONE : time.parts;
    if (!own.day.isEmpty() || (time.day == null && !time.isUnclear)) {
      Tokens parts = time.day != null && said.equals(time.day.parts) ? NONE : said;
      LocalDateTime found = Times.moment(time.tokens, now, parts);
      return found == null && isExact ? Times.moment(time.tokens, now, NONE) : found;
    }
    if (time.day == null) {
      return null;
    }
    Clock inParts = Times.clock(time.tokens, today, said);
    // In "tomorrow morning at 9 and at 1 pm", the morning is only the first time's.
    if (inParts == null && !(isShared && isExact)) {
      return null;
    }
    List<Long> readings = (inParts == null ? own : inParts).readings;
    LocalDate day = chosen.get(time.day.first);
    Dated dated =
        day == null
            ? Times.onDay(time.day.day, readings, now)
            : Times.onFirstOf(singletonList(day), readings, now);
    if (dated == null || (inParts == null && dated.moment.isBefore(now))) {
      return null;
    }
    chosen.put(time.day.first, dated.day);
    return dated.moment;
  }

  /** True in "tomorrow from 4 to 6", but not in "move it from 7 to 6 tomorrow". */
  private boolean isRange(TimeSlot first, TimeSlot second) {
    SlotWords start = request.slots.get(first.index);
    SlotWords end = request.slots.get(second.index);
    String link = end.first == start.last + 1 ? request.freeWord(start.last) : null;
    boolean isBetween = "and".equals(link) && "between".equals(request.freeWord(start.first - 1));
    return (isBetween || Vocabulary.RANGE_LINKS.contains(link))
        && first.day != null
        && first.day.equals(second.day)
        && !request.hasFree(0, start.first, Cues.MOVING);
  }

  /** The part of the day is that of the start or, if that can't be, of the end. */
  private Interval range(TimeSlot first, TimeSlot second) {
    Tokens parts = first.parts.isEmpty() ? second.parts : first.parts;
    for (boolean isOfStart : new boolean[] {true, false}) {
      Clock start = Times.clock(first.tokens, today, isOfStart ? parts : NONE);
      Clock end = Times.clock(second.tokens, today, isOfStart ? NONE : parts);
      if (start != null && end != null && start.day.isEmpty() && end.day.isEmpty()) {
        return Intervals.rangeOfClocks(new Clock(start.readings, first.day.day), end, now);
      }
    }
    return null;
  }
}
