package kerasnlu.internal.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An entry of a list, or a match of its slot's pattern, found in an utterance. */
public final class Match {
  public final int list;

  /** The first word. */
  public final int start;

  /** The word after the last. */
  public final int end;

  /** The entry, which may be spelt otherwise than the words. */
  public final String phrase;

  public Match(int list, int start, int end, String phrase) {
    this.list = list;
    this.start = start;
    this.end = end;
    this.phrase = phrase;
  }

  /** For each list, matches that don't overlap. Of two with the same bounds, the earlier stays. */
  public static List<Match> leftmostLongest(List<Match> matches) {
    List<Match> sorted = new ArrayList<>(matches);
    sorted.sort(Comparator.<Match>comparingInt(one -> one.start).thenComparingInt(one -> -one.end));
    List<Match> kept = new ArrayList<>();
    Map<Integer, Integer> ends = new HashMap<>();
    for (Match match : sorted) {
      if (ends.getOrDefault(match.list, 0) <= match.start) {
        kept.add(match);
        ends.put(match.list, match.end);
      }
    }
    return kept;
  }
}
