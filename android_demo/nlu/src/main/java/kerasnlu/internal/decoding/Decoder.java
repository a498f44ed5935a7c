package kerasnlu.internal.decoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the most probable tag sequence in which every inside tag follows its own slot. */
public final class Decoder {
  private static final float TINY = 1e-30f;

  /** How many are tried for one slot, which bounds the time that a long text takes. */
  private static final int MAX_BEGINNINGS = 8;

  /** An earlier beginning wins a tie, whatever rounding has done to the sums. */
  private static final double MARGIN = 1e-3;

  private final Crf crf;
  private final boolean argmax;
  private final SlotCounts counts;

  /**
   * @param transitions null for a model without a CRF
   * @param argmax whether each word takes its best tag instead, valid or not
   * @param counts what a slot pays for repeating, or null
   */
  public Decoder(float[][] transitions, boolean argmax, SlotCounts counts) {
    this.argmax = argmax;
    this.counts = counts;
    crf = transitions == null ? null : new Crf(transitions);
  }

  /**
   * @param probabilities {@code [word][tag]}, for one word or more
   * @param expected the slots that go unpenalised
   * @param penalty what each word pays, in nats, for being in any other slot
   * @param words the folded words
   * @param seams the words at which a slot may begin again for nothing
   */
  public Tagging decode(
      float[][] probabilities, BitSet expected, float penalty, List<String> words, BitSet seams) {
    if (argmax || crf == null) {
      // Each word's best tag is the best path whenever that path is valid and pays nothing.
      int[] path = Arrays.stream(probabilities).mapToInt(Decoder::argmax).toArray();
      if (argmax || isFree(path, expected)) {
        return new Tagging(path, probabilities);
      }
    }
    float[][] scores = logScores(probabilities, expected, penalty);
    float[][] chances = crf == null ? probabilities : crf.marginals(scores);
    int[] first = bestPath(scores);
    int[] path = counts == null ? first : withFewerRepeats(first, scores, words, seams);
    Tagging tagging = new Tagging(path, chances);
    for (int word = 0; word < path.length; word++) {
      // Where two slots were joined, either tag is right.
      if (Labels.isInside(path[word]) && first[word] == path[word] - 1) {
        tagging.addChance(word, chances[word][first[word]]);
      }
    }
    return tagging;
  }

  public static float[][] copy(float[][] scores) {
    return Arrays.stream(scores).map(float[]::clone).toArray(float[][]::new);
  }

  private boolean isFree(int[] path, BitSet expected) {
    BitSet begun = new BitSet();
    for (int word = 0, previous = 0; word < path.length; previous = path[word++]) {
      int tag = path[word];
      boolean repeats = counts != null && tag != 0 && !Labels.isInside(tag) && begun.get(tag);
      if (repeats || !Labels.canFollow(previous, tag) || isPenalised(tag, expected)) {
        return false;
      }
      begun.set(tag);
    }
    return true;
  }

  /** For each slot that the path repeats, tries each beginning as the only one that is free. */
  private int[] withFewerRepeats(
      int[] first, float[][] firstScores, List<String> words, BitSet seams) {
    Trial best = new Trial(first, firstScores);
    for (int slot = 0; slot < counts.costs.length; slot++) {
      int[] path = best.path;
      int begin = Labels.begin(slot);
      int[] starts = IntStream.range(0, path.length).filter(word -> path[word] == begin).toArray();
      if (counts.costs[slot] == 0 || starts.length < 2) {
        continue;
      }
      // Where the slot can't begin again, a beginning is evidence that it goes on.
      float[][] pooled = copy(best.scores);
      for (int word = 1; word < path.length; word++) {
        if (!seams.get(word)) {
          pooled[word][begin + 1] = logSum(pooled[word][begin], pooled[word][begin + 1]);
        }
      }
      List<Trial> trials = new ArrayList<>();
      for (int start : Arrays.copyOf(starts, Math.min(starts.length, MAX_BEGINNINGS))) {
        float[][] scores = copy(pooled);
        for (int word = 0; word < scores.length; word++) {
          boolean free = word == start || seams.get(word);
          scores[word][begin] -= free ? 0 : counts.cost(slot, words, word);
        }
        trials.add(new Trial(bestPath(scores), scores));
      }
      double top = trials.stream().mapToDouble(Trial::total).max().getAsDouble();
      best = trials.stream().filter(one -> one.total() > top - MARGIN).findFirst().orElse(best);
    }
    return best.path;
  }

  private static float logSum(float one, float other) {
    return Math.max(one, other) + (float) Math.log1p(Math.exp(-Math.abs(one - other)));
  }

  /** Some scores, and the best path through them. */
  private final class Trial {
    final int[] path;
    final float[][] scores;

    Trial(int[] path, float[][] scores) {
      this.path = path;
      this.scores = scores;
    }

    double total() {
      double total = 0;
      for (int word = 0; word < path.length; word++) {
        total += scores[word][path[word]];
        total += crf == null || word == 0 ? 0 : crf.transition(path[word - 1], path[word]);
      }
      return total;
    }
  }

  private int[] bestPath(float[][] scores) {
    return crf == null ? bestValidPath(copy(scores)) : crf.bestPath(scores);
  }

  /** The first index of the largest value. */
  static int argmax(float[] values) {
    int best = 0;
    for (int index = 1; index < values.length; index++) {
      if (values[index] > values[best]) {
        best = index;
      }
    }
    return best;
  }

  private static boolean isPenalised(int tag, BitSet expected) {
    return tag != 0 && !expected.get(Labels.slotOf(tag));
  }

  private static float[][] logScores(float[][] probabilities, BitSet expected, float penalty) {
    float[][] scores = new float[probabilities.length][probabilities[0].length];
    for (int word = 0; word < scores.length; word++) {
      for (int tag = 0; tag < scores[word].length; tag++) {
        float probability = probabilities[word][tag];
        float score = (float) Math.log(probability > TINY ? probability : TINY);
        scores[word][tag] = isPenalised(tag, expected) ? score - penalty : score;
      }
    }
    for (int inside = 2; inside < scores[0].length; inside += 2) {
      scores[0][inside] = Float.NEGATIVE_INFINITY; // an utterance can't start inside a slot
    }
    return scores;
  }

  /** Viterbi without transitions, where an inside tag has two ways in. Overwrites its input. */
  private static int[] bestValidPath(float[][] best) {
    for (int word = 1; word < best.length; word++) {
      float[] before = best[word - 1];
      float top = before[argmax(before)];
      for (int inside = 2; inside < before.length; inside += 2) {
        best[word][inside] += Math.max(before[inside - 1], before[inside]) - top;
      }
    }
    int[] path = new int[best.length];
    for (int word = best.length - 1, next = 0; word >= 0; next = path[word--]) {
      float[] here = best[word];
      if (Labels.isInside(next)) {
        path[word] = here[next] > here[next - 1] ? next : next - 1;
      } else {
        path[word] = argmax(here);
      }
    }
    return path;
  }
}
