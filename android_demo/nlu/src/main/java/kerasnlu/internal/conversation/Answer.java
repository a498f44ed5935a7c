package kerasnlu.internal.conversation;

import java.util.BitSet;

/** An utterance as the answer to a question. */
public final class Answer {
  /** That the utterance is an answer at all. */
  public final double chance;

  /** Each tag's probability, given that it is. */
  public final float[][] tags;

  /** The expected slots that it fills. */
  public final BitSet slots;

  public final boolean isFreeText;

  Answer(double chance, float[][] tags, BitSet slots, boolean isFreeText) {
    this.chance = chance;
    this.tags = tags;
    this.slots = slots;
    this.isFreeText = isFreeText;
  }
}
