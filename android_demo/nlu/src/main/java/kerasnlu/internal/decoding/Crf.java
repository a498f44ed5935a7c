package kerasnlu.internal.decoding;

import java.util.Arrays;

/** A linear-chain CRF over valid tag sequences. Its methods take log scores, [word][tag]. */
final class Crf {
  private final int tagCount;

  // Both are [previous tag][next tag].
  private final float[][] transitions;
  private final double[][] factors;

  Crf(float[][] learned) {
    tagCount = learned.length;
    transitions = new float[tagCount][tagCount];
    factors = new double[tagCount][tagCount];
    for (int from = 0; from < tagCount; from++) {
      for (int to = 0; to < tagCount; to++) {
        boolean valid = Labels.canFollow(from, to);
        transitions[from][to] = valid ? learned[from][to] : Float.NEGATIVE_INFINITY;
        factors[from][to] = Math.exp(transitions[from][to]);
      }
    }
  }

  /** The Viterbi path. */
  int[] bestPath(float[][] scores) {
    int[][] cameFrom = new int[scores.length][tagCount];
    float[] best = scores[0];
    for (int word = 1; word < scores.length; word++) {
      float[] next = new float[tagCount];
      Arrays.fill(next, Float.NEGATIVE_INFINITY);
      for (int from = 0; from < tagCount; from++) {
        for (int to = 0; to < tagCount; to++) {
          float score = best[from] + transitions[from][to];
          if (score > next[to]) {
            next[to] = score;
            cameFrom[word][to] = from;
          }
        }
      }
      for (int tag = 0; tag < tagCount; tag++) {
        next[tag] += scores[word][tag];
      }
      best = next;
    }
    int[] path = new int[scores.length];
    for (int word = path.length - 1, tag = Decoder.argmax(best); word >= 0; word--) {
      path[word] = tag;
      tag = cameFrom[word][tag];
    }
    return path;
  }

  float transition(int from, int to) {
    return transitions[from][to];
  }

  /** Each tag's probability over all paths, by the forward-backward algorithm. */
  float[][] marginals(float[][] scores) {
    double[][] emitted = new double[scores.length][tagCount];
    double[][] forward = new double[scores.length][];
    for (int word = 0; word < scores.length; word++) {
      for (int tag = 0; tag < tagCount; tag++) {
        emitted[word][tag] = Math.exp(scores[word][tag]);
      }
      forward[word] = word == 0 ? emitted[0] : product(emitted[word], after(forward[word - 1]));
    }
    float[][] marginals = new float[scores.length][tagCount];
    double[] backward = new double[tagCount];
    Arrays.fill(backward, 1);
    for (int word = scores.length - 1; word >= 0; word--) {
      double[] joint = product(forward[word], backward);
      for (int tag = 0; tag < tagCount; tag++) {
        marginals[word][tag] = (float) joint[tag];
      }
      backward = before(product(emitted[word], backward));
    }
    return marginals;
  }

  /** Carries weights one transition forward. */
  private double[] after(double[] weights) {
    double[] carried = new double[tagCount];
    for (int from = 0; from < tagCount; from++) {
      for (int to = 0; to < tagCount; to++) {
        carried[to] += weights[from] * factors[from][to];
      }
    }
    return carried;
  }

  /** Carries weights one transition back. */
  private double[] before(double[] weights) {
    double[] carried = new double[tagCount];
    for (int from = 0; from < tagCount; from++) {
      for (int to = 0; to < tagCount; to++) {
        carried[from] += factors[from][to] * weights[to];
      }
    }
    return carried;
  }

  /** The element-wise product, scaled to sum to one so that a long path doesn't underflow. */
  private static double[] product(double[] left, double[] right) {
    double[] product = new double[left.length];
    double total = 0;
    for (int tag = 0; tag < product.length; tag++) {
      product[tag] = left[tag] * right[tag];
      total += product[tag];
    }
    for (int tag = 0; tag < product.length; tag++) {
      product[tag] /= total;
    }
    return product;
  }
}
