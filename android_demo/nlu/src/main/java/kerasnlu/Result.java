package kerasnlu;

import java.util.Collections;
import java.util.List;

/** The parse of one utterance. Instances are immutable. */
public final class Result {
  /** The caller's string. */
  public final String text;

  /** Null for a rejection, a text without words, or a model that has only slots. */
  public final String intent;

  /** The chance that the intent and all the slots are right; 0 for a rejection. */
  public final double confidence;

  /** From 0 to 1: whether the model knows this kind of request at all. */
  public final double inScope;

  /** The slots, in the order of the text. */
  public final List<Slot> slots;

  /** The intents, the most likely first. A rejection has them too. */
  public final List<RankedIntent> ranking;

  /** Whether the end of the text was past the model's limit and left unread. */
  public final boolean truncated;

  Result(
      Utterance utterance,
      String intent,
      double confidence,
      double inScope,
      List<Slot> slots,
      List<RankedIntent> ranking) {
    this.text = utterance.text;
    this.intent = intent;
    this.confidence = confidence;
    this.inScope = inScope;
    this.slots = Collections.unmodifiableList(slots);
    this.ranking = Collections.unmodifiableList(ranking);
    this.truncated = utterance.truncated;
  }

  @Override
  public String toString() {
    return intent + " (" + confidence + ") " + slots;
  }
}
