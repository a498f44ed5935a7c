package kerasnlu.internal.values.context;

import static java.util.Arrays.asList;
import static kerasnlu.internal.values.context.Cues.APPROXIMATIONS;
import static kerasnlu.internal.values.context.Cues.CLOSINGS;
import static kerasnlu.internal.values.context.Cues.CONJUNCTIONS;
import static kerasnlu.internal.values.context.Cues.LEVEL_MARKERS;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kerasnlu.internal.text.Word;
import kerasnlu.internal.values.Lexer;

/** An amount that is a change ("by ten percent") and not a level, and which way it goes. */
final class Change {
  /** Words from "raise" to the amount in "raise the heat in the hall two degrees". */
  private static final int VERB_REACH = 7;

  /** Words from "pick" to "up". */
  private static final int PARTICLE_REACH = 3;

  private static final List<String> PARTICLES = asList("up", "down");
  private static final List<String> PLUS = asList("+", "plus");
  private static final List<String> MINUS = asList("-", "minus");

  /** The words that say how much. */
  final List<Word> amount;

  /** 1 for up and -1 for down, as the request has them: one, none or both. */
  final Set<Integer> directions;

  private Change(List<Word> amount, Set<Integer> directions) {
    this.amount = amount;
    this.directions = directions;
  }

  /** Null if the slot is a level. */
  static Change in(Request request, SlotWords slot) {
    for (int index = slot.first; index < slot.last; index++) {
      if (request.word(index).equals("or") || request.word(index).equals("than")) {
        return null;
      }
    }
    int first = slot.first;
    int last = slot.last;
    while (first < last - 1 && Cues.BEFORE_AMOUNT.contains(request.word(first))) {
      first++;
    }
    while (last > first + 1 && Cues.AFTER_AMOUNT.contains(request.word(last - 1))) {
      last--;
    }
    List<Word> amount = new ArrayList<>();
    List<Integer> inner = new ArrayList<>();
    for (int index = first; index < last; index++) {
      if (index > first && Cues.DEGREES.containsKey(request.word(index))) {
        inner.add(index);
      } else {
        amount.add(request.words.get(index));
      }
    }
    Surroundings around = new Surroundings(request, slot);
    int before = around.skip(first - 1, -1, APPROXIMATIONS);
    int after = inner.isEmpty() ? around.skip(last, 1, Cues.AMOUNT_UNITS) : inner.get(0);
    Set<Integer> directions = around.byComparative(after);
    if (directions == null) {
      directions = around.byWordBefore(before, after);
    }
    if (directions == null && around.hasSign(before, first)) {
      directions = around.directions(true);
      if (!MINUS.contains(request.word(first))) {
        directions.add(1);
      }
    }
    if (directions == null && around.followsDirection(before, last, after)) {
      directions = around.directions(true);
    }
    return directions == null ? null : new Change(amount, directions);
  }

  private static Set<Integer> with(Set<Integer> directions, int another) {
    directions.add(another);
    return directions;
  }

  /** The words that may tell about one amount: those of its own slot, and the free ones. */
  private static final class Surroundings {
    private final Request request;
    private final SlotWords slot;
    private final Map<String, Integer> signs;

    /** A slot of one word may be the direction itself: "turn it [down](direction) by two". */
    private final Set<Integer> lone = new HashSet<>();

    Surroundings(Request request, SlotWords slot) {
      this.request = request;
      this.slot = slot;
      // In "dim the lights for another hour", nothing gets shorter.
      signs = slot.is("duration") ? Cues.LENGTH_SIGNS : Cues.LEVEL_SIGNS;
      for (SlotWords other : request.slots) {
        if (other.last == other.first + 1) {
          lone.add(other.first);
        }
      }
    }

    int skip(int start, int step, Set<String> skipped) {
      int index = start;
      while (skipped.contains(word(index))) {
        index += step;
      }
      return index;
    }

    /** "ten degrees warmer", "five more minutes", "ten percent less bright". */
    Set<Integer> byComparative(int after) {
      String word = word(after);
      if (Cues.COMPARATIVES.contains(word) && signs.containsKey(word)) {
        return with(directions(false), signs.get(word));
      }
      Integer degree = Cues.DEGREES.get(word);
      if (degree == null || "or".equals(word(after + 1))) {
        return null;
      }
      Set<Integer> others = directions(false);
      Integer adjective = Cues.ADJECTIVE_SIGNS.get(word(after + 1));
      if (adjective != null) {
        return with(others, degree * adjective);
      }
      if (degree < 0) { // "dim it ten percent less" could be either
        return with(others.isEmpty() ? others : with(others, 1), -1);
      }
      return orMoreOfTheSame(others);
    }

    /** "by ten percent", "another five minutes", "add five minutes to the timer". */
    Set<Integer> byWordBefore(int before, int after) {
      String word = word(before);
      if ("by".equals(word)) {
        return directions(true);
      }
      if (Cues.ADDITIONS.contains(word) && standsAlone(after)) {
        return orMoreOfTheSame(directions(false));
      }
      boolean isLast = after == request.words.size() || CLOSINGS.contains(word(after));
      Integer sign = Cues.ADDING.get(isLast ? word : word + " " + word(after));
      // "add two to my basket" changes no level.
      return sign == null || slot.is("number") ? null : with(new HashSet<>(), sign);
    }

    /** "+2", but not "to +18". Only a percentage can't be a level below zero. */
    boolean hasSign(int before, int first) {
      boolean isPlus = PLUS.contains(word(before));
      if (!isPlus && !(slot.is("percentage") && MINUS.contains(word(first)))) {
        return false;
      }
      int index = isPlus ? skip(before - 1, -1, APPROXIMATIONS) : before;
      String word = index < 0 ? "" : request.word(index);
      return !LEVEL_MARKERS.contains(word) && !Lexer.isCount(word);
    }

    /** "volume up ten", "ten percent down", "raise the heat two degrees". */
    boolean followsDirection(int before, int last, int after) {
      if (LEVEL_MARKERS.contains(word(before)) || !standsAlone(after)) {
        return false;
      }
      for (int index : new int[] {before, after}) {
        if (PARTICLES.contains(word(index)) && signAt(index) != 0) {
          return true;
        }
      }
      if (slot.is("number") && !Cues.STEPS.contains(word(last))) {
        return false;
      }
      for (int index = before; index >= 0 && index > before - VERB_REACH; index--) {
        if (Cues.CLAUSE_BREAKS.contains(word(index))) {
          break;
        }
        if (signAt(index) != 0) {
          return true;
        }
      }
      return false;
    }

    /** Those of the amount's clause. One with no verb, "and the fan by ten", inherits them. */
    Set<Integer> directions(boolean mayInherit) {
      int first = clauseStart(slot.first);
      int last = clauseEnd(slot.last);
      if (first > 1 && signAt(first) != 0 && signAt(first - 2) != 0) { // up and down by ten
        first -= 2;
      }
      while (true) {
        Set<Integer> found = new HashSet<>();
        for (int index = first; index < last; index++) {
          found.add(signAt(index));
        }
        found.remove(0);
        String opening = request.freeWord(first);
        boolean hasVerb = opening != null && !Cues.VERBLESS_OPENINGS.contains(opening);
        if (!found.isEmpty() || hasVerb || first == 0 || !mayInherit) {
          return found;
        }
        last = clauseEnd(first - 1);
        first = clauseStart(first - 1);
      }
    }

    private String word(int index) {
      boolean isOwn = index >= slot.first && index < slot.last;
      return isOwn ? request.word(index) : request.freeWord(index);
    }

    private int clauseStart(int inside) {
      int first = inside;
      while (first > 0 && !CONJUNCTIONS.contains(request.freeWord(first - 1))) {
        first--;
      }
      return first;
    }

    private int clauseEnd(int inside) {
      int last = inside;
      while (last < request.words.size() && !CONJUNCTIONS.contains(request.freeWord(last))) {
        last++;
      }
      return last;
    }

    /** 0 for a word that gives no direction here, as in "too dim" and "pick up". */
    private int signAt(int index) {
      String word = lone.contains(index) ? request.word(index) : word(index);
      boolean isOtherSense =
          PARTICLES.contains(word)
              ? request.hasFree(index - PARTICLE_REACH, index, Cues.PHRASAL_VERBS)
              : Cues.DESCRIBING.contains(word(index - 1));
      return isOtherSense ? 0 : signs.getOrDefault(word, 0);
    }

    /** With no direction, "another five minutes" is upwards, unless they are taken off. */
    private Set<Integer> orMoreOfTheSame(Set<Integer> directions) {
      boolean isOff =
          request.hasFree(clauseStart(slot.first), clauseEnd(slot.last), asList("off", "away"));
      return directions.isEmpty() ? with(directions, isOff ? -1 : 1) : directions;
    }

    /** False for a length that describes a thing, as in "another ten minute timer". */
    private boolean standsAlone(int after) {
      String word = request.freeWord(after);
      return !slot.is("duration")
          || word == null
          || CLOSINGS.contains(word)
          || Cues.AFTER_LENGTH.contains(word);
    }
  }
}
