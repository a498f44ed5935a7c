package kerasnlu.internal.decoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The slots that decoding found, and the chance of each word's tag. */
public final class Tagging {
  /** In the order of the text. */
  public final List<Span> slots = new ArrayList<>();

  private final double[] chances;

  /** An inside tag that continues nothing begins a slot. */
  Tagging(int[] path, float[][] probabilities) {
    chances = new double[path.length];
    Arrays.setAll(chances, word -> probabilities[word][path[word]]);
    for (int start = 0, end; start < path.length; start = end) {
      end = start + 1;
      while (end < path.length && continues(path[end - 1], path[end])) {
        end++;
      }
      if (path[start] != 0) {
        slots.add(new Span(Labels.slotOf(path[start]), start, end));
      }
    }
  }

  /** The probability of all the tags. */
  public double probability() {
    return product(0, chances.length);
  }

  /** The probability of a slot. The next word counts too: its tag says that the slot ends here. */
  public double probability(Span slot) {
    return product(slot.start, Math.min(slot.end + 1, chances.length));
  }

  /** Gives a slot other bounds, which are right with this chance, and drops any that they cover. */
  public void move(Span slot, Span moved, double chance) {
    chances[moved.start] *= chance;
    slots.removeIf(one -> one.equals(slot) || one.overlaps(moved));
    slots.add(moved);
    slots.sort(Comparator.comparingInt(one -> one.start));
  }

  void addChance(int word, double chance) {
    chances[word] += chance;
  }

  private static boolean continues(int previous, int tag) {
    return Labels.isInside(tag) && Labels.canFollow(previous, tag);
  }

  private double product(int start, int end) {
    double product = 1;
    for (int word = start; word < end; word++) {
      product *= chances[word];
    }
    return product;
  }
}
