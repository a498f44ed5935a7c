package kerasnlu;

import java.util.BitSet;

/** Finds the most probable tag sequence in which every inside tag follows its own slot. */
final class Decoder {
  private static final float TINY = 1e-30f;

  private final Crf crf;
  private final boolean argmax;

  /**
   * @param transitions null for a model without a CRF
   * @param argmax whether each word takes its best tag instead, valid or not
   */
  Decoder(float[][] transitions, boolean argmax) {
    this.argmax = argmax;
    crf = transitions == null ? null : new Crf(transitions);
  }

  /**
   * @param probabilities {@code [word][tag]}, for one word or more
   * @param expected the slots that go unpenalised
   * @param penalty what each word pays, in nats, for being in any other slot
   */
  Tagging decode(float[][] probabilities, BitSet expected, float penalty) {
    if (crf != null) {
      float[][] scores = logScores(probabilities, expected, penalty);
      return new Tagging(crf.bestPath(scores), crf.marginals(scores));
    }
    // Each word's best tag is the best path whenever that path is valid and unpenalised.
    int[] path = new int[probabilities.length];
    for (int word = 0, previous = 0; word < path.length; previous = path[word++]) {
      path[word] = argmax(probabilities[word]);
      boolean isValid = Labels.canFollow(previous, path[word]);
      if (!argmax && (!isValid || isPenalised(path[word], expected))) {
        return new Tagging(bestPath(logScores(probabilities, expected, penalty)), probabilities);
      }
    }
    return new Tagging(path, probabilities);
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
  private static int[] bestPath(float[][] best) {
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
