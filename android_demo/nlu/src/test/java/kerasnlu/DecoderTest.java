package kerasnlu;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Random;
import kerasnlu.internal.decoding.Decoder;
import kerasnlu.internal.decoding.Span;
import kerasnlu.internal.decoding.Tagging;
import org.junit.Test;

/** The decoder against a search of every tag sequence, with two slots and four words. */
public final class DecoderTest {
  private static final int TAGS = 5;
  private static final int WORDS = 4;
  private static final BitSet FIRST_SLOT = BitSet.valueOf(new long[] {1});

  private final Random random = new Random(0);

  @Test
  public void findsTheBestValidPath() {
    for (int trial = 0; trial < 200; trial++) {
      check(null, trial % 3);
    }
  }

  @Test
  public void aCrfFindsTheBestValidPathAndItsMarginals() {
    for (int trial = 0; trial < 200; trial++) {
      check(randomMatrix(TAGS), trial % 3);
    }
  }

  private void check(float[][] transitions, float penalty) {
    float[][] probabilities = randomMatrix(WORDS);
    int[] best = null;
    double bestWeight = 0;
    double[][] marginals = new double[WORDS][TAGS];
    for (int number = 0; number < Math.pow(TAGS, WORDS); number++) {
      int[] path = new int[WORDS];
      for (int word = 0, digits = number; word < WORDS; word++, digits /= TAGS) {
        path[word] = digits % TAGS;
      }
      double weight = weight(path, probabilities, transitions, penalty);
      for (int word = 0; word < WORDS; word++) {
        marginals[word][path[word]] += weight;
      }
      if (weight > bestWeight) {
        best = path;
        bestWeight = weight;
      }
    }
    double probability = 1;
    for (int word = 0; word < WORDS; word++) {
      double marginal = marginals[word][best[word]] / Arrays.stream(marginals[word]).sum();
      probability *= transitions == null ? probabilities[word][best[word]] : marginal;
    }

    Decoder decoder = new Decoder(transitions, false, null);
    Tagging tagging =
        decoder.decode(probabilities, FIRST_SLOT, penalty, Collections.emptyList(), new BitSet());
    int[] found = new int[WORDS];
    for (Span slot : tagging.slots) {
      Arrays.fill(found, slot.start, slot.end, 2 * slot.label + 2);
      found[slot.start]--;
    }
    assertArrayEquals(best, found);
    assertEquals(probability, tagging.probability(), 1e-6);
  }

  private static double weight(int[] path, float[][] tags, float[][] transitions, float penalty) {
    double weight = 1;
    for (int word = 0; word < WORDS; word++) {
      int tag = path[word];
      int previous = word == 0 ? 0 : path[word - 1];
      if ((tag == 2 || tag == 4) && previous != tag && previous != tag - 1) {
        return 0;
      }
      double move = word == 0 || transitions == null ? 0 : transitions[previous][tag];
      weight *= tags[word][tag] * Math.exp(tag > 2 ? move - penalty : move);
    }
    return weight;
  }

  private float[][] randomMatrix(int rows) {
    float[][] matrix = new float[rows][TAGS];
    for (float[] row : matrix) {
      for (int tag = 0; tag < TAGS; tag++) {
        row[tag] = random.nextFloat();
      }
    }
    return matrix;
  }
}
