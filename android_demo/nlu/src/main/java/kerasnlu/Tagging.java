package kerasnlu;

import java.util.ArrayList;
import java.util.List;

/** Tags with their probabilities. An inside tag that continues nothing begins a slot. */
final class Tagging {
  private final int[] path;
  private final float[][] probabilities;

  Tagging(int[] path, float[][] probabilities) {
    this.path = path;
    this.probabilities = probabilities;
  }

  List<Span> slots() {
    List<Span> slots = new ArrayList<>();
    for (int start = 0, end; start < path.length; start = end) {
      end = start + 1;
      while (end < path.length && continues(end)) {
        end++;
      }
      if (path[start] != 0) {
        slots.add(new Span(Labels.slotOf(path[start]), start, end));
      }
    }
    return slots;
  }

  /** The probability of all the tags. */
  double probability() {
    return product(0, path.length);
  }

  /** The probability of a slot. The next word counts too: its tag says that the slot ends here. */
  double probability(Span slot) {
    return product(slot.start, Math.min(slot.end + 1, path.length));
  }

  private boolean continues(int word) {
    return Labels.isInside(path[word]) && Labels.canFollow(path[word - 1], path[word]);
  }

  private double product(int start, int end) {
    double product = 1;
    for (int word = start; word < end; word++) {
      product *= probabilities[word][path[word]];
    }
    return product;
  }
}
