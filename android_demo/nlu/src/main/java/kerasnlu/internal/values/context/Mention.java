package kerasnlu.internal.values.context;

import static java.util.Arrays.asList;
import static kerasnlu.internal.values.context.Cues.CLAUSE_BREAKS;
import static kerasnlu.internal.values.context.Cues.DAY_WORDS;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import kerasnlu.internal.values.Dates;
import kerasnlu.internal.values.Lexer;
import kerasnlu.internal.values.Resolver;
import kerasnlu.internal.values.Times;
import kerasnlu.internal.values.Tokens;
import kerasnlu.internal.values.Vocabulary;

/** A day or a part of the day that a request names, in a slot or in the words around one. */
final class Mention {
  /** The part of the day that "every day at 7" implies. It gives way to any that is said. */
  static final Tokens BY_DAY = Tokens.of("by day");

  private static final int LONGEST = 8; // words, as in "on the day after tomorrow in the morning"

  final int first;
  final int last;

  /** The tokens that name a day, if any do. In a slot, they may not resolve. */
  final Tokens day;

  /** Such as "morning". */
  final Tokens parts;

  /** The index of the slot that it is, or null. */
  final Integer slot;

  private Mention(int first, int last, Tokens day, Tokens parts, Integer slot) {
    this.first = first;
    this.last = last;
    this.day = day;
    this.parts = parts;
    this.slot = slot;
  }

  /** A date or period slot, with the part of the day that is said beside it. */
  static Mention inSlot(Request request, int index, LocalDate today) {
    SlotWords slot = request.slots.get(index);
    Tokens tokens = Resolver.tokens(slot.type, request.said(slot));
    Tokens once = tokens.without(Cues.RECURRING);
    Tokens rest = Times.withoutParts(once).withoutLeading(asList("of"));
    boolean isDateless = once.size() < tokens.size() && Dates.day(rest, today, today) == null;
    rest = isDateless ? Tokens.of() : rest;
    Tokens parts = Times.parts(once);
    for (Mention near : beside(request, slot, today)) {
      if (!near.hasDay() && parts.isEmpty()) {
        int first = Math.min(slot.first, near.first);
        return new Mention(first, Math.max(slot.last, near.last), rest, near.parts, index);
      }
    }
    parts = isDateless && parts.isEmpty() ? BY_DAY : parts;
    return new Mention(slot.first, slot.last, rest, parts, index);
  }

  /** What the free words just after and just before a slot name. */
  static List<Mention> beside(Request request, SlotWords slot, LocalDate today) {
    List<Mention> found = new ArrayList<>();
    found.add(startingAt(request, slot.last, today));
    found.add(endingAt(request, slot.first, today));
    found.removeIf(Objects::isNull);
    return found;
  }

  /** What opens or closes the clause of a time: "tonight wake me at 11". */
  static List<Mention> atTheEnds(Request request, SlotWords time, LocalDate today) {
    int first = time.first;
    while (Vocabulary.LEADING.contains(request.freeWord(first - 1))) {
      first--;
    }
    List<Mention> found = new ArrayList<>();
    Mention opening = startingAt(request, 0, today);
    if (opening != null && !request.hasFree(opening.last, first, CLAUSE_BREAKS)) {
      found.add(opening);
    }
    Mention closing = endingAt(request, request.words.size(), today);
    if (closing != null && !request.hasFree(time.last, closing.first, CLAUSE_BREAKS)) {
      found.add(closing);
    }
    // Away from a slot, a bare "night" is more often a "night light" than a time of day.
    found.removeIf(
        one -> !one.hasDay() && !request.hasFree(one.first, one.last, asList("in", "at")));
    return found;
  }

  boolean hasDay() {
    return !day.isEmpty();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Mention
        && first == ((Mention) other).first
        && last == ((Mention) other).last
        && Objects.equals(slot, ((Mention) other).slot);
  }

  @Override
  public int hashCode() {
    return Objects.hash(first, last, slot);
  }

  private static Mention startingAt(Request request, int first, LocalDate today) {
    for (int last = request.freeAfter(first, LONGEST); last > first; last--) {
      Mention found = read(request, first, last, today);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static Mention endingAt(Request request, int last, LocalDate today) {
    for (int first = request.freeBefore(last, LONGEST); first < last; first++) {
      Mention found = read(request, first, last, today);
      if (found != null) {
        return "good".equals(request.freeWord(first - 1)) ? null : found;
      }
    }
    return null;
  }

  /** It needs a word that can only be about days, which "the first" and "sun" are not. */
  private static Mention read(Request request, int first, int last, LocalDate today) {
    if (!request.hasFree(first, last, DAY_WORDS)) {
      return null;
    }
    Tokens tokens =
        Lexer.tokenize(request.words.subList(first, last))
            .withoutLeading(asList("at", "for", "on"))
            .withoutTrailing(Cues.DAY_LINKS);
    Tokens rest = Times.withoutParts(tokens);
    Tokens parts = Times.parts(tokens);
    if (!parts.without(Vocabulary.USUAL_HOURS.keySet()).isEmpty()) {
      return null;
    }
    boolean isRead = rest.isEmpty() ? !parts.isEmpty() : Dates.day(rest, today, today) != null;
    return isRead ? new Mention(first, last, rest, parts, null) : null;
  }
}
