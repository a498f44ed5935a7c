package kerasnlu.internal.decoding;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** What a linear-chain CRF makes of each word's own probabilities. */
public final class Crf {
  private static final double WORST_TRANSITION = -30;

  /** Squared, as [previous tag][next tag]. Only its own slot leads to an inside tag. */
  private final double[][] factors;

  public Crf(double[][] transitions) {
    double top = Double.NEGATIVE_INFINITY;
    for (double[] row : transitions) {
      for (double score : row) {
        top = Math.max(top, score);
      }
    }
    factors = new double[transitions.length][transitions.length];
    for (int from = 0; from < factors.length; from++) {
      for (int to = 0; to < factors.length; to++) {
        double factor = Math.exp(Math.max(transitions[from][to] - top, WORST_TRANSITION));
        factors[from][to] = Labels.canFollow(from, to) ? factor * factor : 0;
      }
    }
  }

  /**
   * The root of the sum of the squared weights of the valid paths through each tag, up to a factor
   * for each word. Both are [word][tag].
   */
  public double[][] marginals(double[][] chances) {
    return each(sums(each(chances, chance -> chance * chance)), Math::sqrt);
  }

  private static double[][] each(double[][] rows, DoubleUnaryOperator change) {
    double[][] changed = new double[rows.length][];
    Arrays.setAll(changed, word -> Arrays.stream(rows[word]).map(change).toArray());
    return changed;
  }

  private double[][] sums(double[][] emitted) {
    int tags = factors.length;
    double[][] joint = new double[emitted.length][tags];
    for (int tag = 0; tag < tags; tag++) {
      joint[0][tag] = Labels.isInside(tag) ? 0 : emitted[0][tag];
    }
    for (int word = 1; word < emitted.length; word++) {
      normalise(joint[word - 1]);
      for (int from = 0; from < tags; from++) {
        for (int to = 0; to < tags; to++) {
          joint[word][to] += joint[word - 1][from] * factors[from][to] * emitted[word][to];
        }
      }
    }
    double[] onward = emitted[emitted.length - 1].clone();
    for (int word = emitted.length - 2; word >= 0; word--) {
      normalise(onward);
      double[] following = onward.clone();
      for (int from = 0; from < tags; from++) {
        double sum = 0;
        for (int to = 0; to < tags; to++) {
          sum += factors[from][to] * following[to];
        }
        joint[word][from] *= sum;
        onward[from] = sum * emitted[word][from];
      }
    }
    return joint;
  }

  /** Scales the weights to sum to one. */
  public static void normalise(double[] weights) {
    double total = 0;
    for (double weight : weights) {
      total += weight;
    }
    for (int tag = 0; tag < weights.length; tag++) {
      weights[tag] /= total;
    }
  }
}
