package kerasnlu.internal.values.context;

import static java.util.stream.Collectors.toList;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import kerasnlu.internal.values.Resolver;
import kerasnlu.internal.values.Tokens;

/** A time slot, with what the request says about it elsewhere. */
final class TimeSlot {
  final int index;
  final Tokens tokens;

  /** Null if no day is said for it, or several are. */
  final Mention day;

  final Tokens parts;

  /** Whether it could be on any of several days. */
  final boolean isUnclear;

  private TimeSlot(int index, Tokens tokens, List<Mention> days, List<Mention> withParts) {
    this.index = index;
    this.tokens = tokens;
    day = days.size() == 1 ? days.get(0) : null;
    List<Mention> said = only(withParts, one -> !one.parts.isEmpty());
    parts = said.isEmpty() ? Tokens.of() : said.get(0).parts;
    isUnclear = days.size() > 1;
  }

  static List<TimeSlot> allOf(Request request, LocalDate today) {
    List<Integer> indices = request.indicesOf("time");
    List<Mention> named = new ArrayList<>();
    for (int index : request.indicesOf("date", "period")) {
      named.add(Mention.inSlot(request, index, today));
    }
    Map<Integer, List<Mention>> near = new HashMap<>();
    for (int index : indices) {
      near.put(index, Mention.beside(request, request.slots.get(index), today));
      for (Mention one : only(near.get(index), Mention::hasDay)) {
        if (named.stream().noneMatch(other -> one.first < other.last && other.first < one.last)) {
          named.add(one);
        }
      }
    }
    named.sort(Comparator.comparingInt(one -> one.first));
    List<Mention> namedDays = only(named, Mention::hasDay);
    List<Mention> namedParts = only(named, one -> !one.hasDay() && !one.parts.isEmpty());
    List<TimeSlot> times = new ArrayList<>();
    for (int index : indices) {
      SlotWords slot = request.slots.get(index);
      List<Mention> far = Mention.atTheEnds(request, slot, today);
      List<Mention> days =
          namedDays.isEmpty() ? only(far, Mention::hasDay) : partners(request, slot, namedDays);
      List<Mention> loose = partners(request, slot, namedParts);
      List<Mention> withParts = new ArrayList<>(only(near.get(index), one -> !one.hasDay()));
      withParts.addAll(days.subList(0, Math.min(days.size(), 1)));
      withParts.addAll(only(loose, one -> loose.size() == 1));
      withParts.addAll(only(far, one -> !one.hasDay() && indices.size() == 1));
      times.add(new TimeSlot(index, Resolver.tokens("time", request.said(slot)), days, withParts));
    }
    return times;
  }

  /** The mentions that a time may belong to: by role and group, then by where they stand. */
  private static List<Mention> partners(Request request, SlotWords time, List<Mention> named) {
    List<Mention> options = only(named, one -> hasSameLabels(time, slotOf(request, one)));
    if (options.isEmpty()) {
      options = only(named, one -> isCompatible(time, slotOf(request, one)));
    }
    if (options.size() < 2) {
      return options;
    }
    List<Mention> touching =
        only(
            options,
            one -> between(request, one, time).stream().allMatch(Cues.TIME_LINKS::contains));
    List<Mention> inClause =
        only(
            options,
            one -> between(request, one, time).stream().noneMatch(Cues.CLAUSE_BREAKS::contains));
    List<SlotWords> peers = only(request.slots, one -> one.is("time") && hasSameLabels(time, one));
    int place = peers.indexOf(time);
    List<Mention> inOrder =
        peers.size() == options.size() ? options.subList(place, place + 1) : options;
    for (List<Mention> found : Arrays.asList(touching, inClause, inOrder)) {
      if (found.size() == 1) {
        return found;
      }
    }
    return options;
  }

  /** The words between the two, with null for each that is in a slot. */
  private static List<String> between(Request request, Mention mention, SlotWords time) {
    return IntStream.range(Math.min(mention.last, time.last), Math.max(mention.first, time.first))
        .mapToObj(request::freeWord)
        .collect(toList());
  }

  /** For free words, a slot with no role and no group. */
  private static SlotWords slotOf(Request request, Mention mention) {
    return mention.slot == null
        ? new SlotWords(null, mention.first, mention.last, null, null, null)
        : request.slots.get(mention.slot);
  }

  private static boolean hasSameLabels(SlotWords one, SlotWords other) {
    return Objects.equals(one.role, other.role) && Objects.equals(one.group, other.group);
  }

  private static boolean isCompatible(SlotWords one, SlotWords other) {
    return (one.role == null || other.role == null || one.role.equals(other.role))
        && (one.group == null || other.group == null || one.group.equals(other.group));
  }

  private static <T> List<T> only(List<T> all, Predicate<T> wanted) {
    return all.stream().filter(wanted).collect(toList());
  }
}
