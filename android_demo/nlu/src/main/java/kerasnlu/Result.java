package kerasnlu;

import java.util.Collections;
import java.util.List;
import kerasnlu.internal.conversation.Part;

/** The parse of one utterance, or of one request in it. Instances are immutable. */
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

  /** What was said for a slot whose closed list doesn't have it. {@link #slots} holds none. */
  public final List<Slot> unlisted;

  /** Where this request begins in {@link #text}, which is 0 unless it is one of several. */
  public final int start;

  /** Where it ends, so that it is {@code text.substring(start, end)}. */
  public final int end;

  Result(
      Part part,
      String intent,
      double confidence,
      double inScope,
      List<Slot> slots,
      List<Slot> unlisted,
      List<RankedIntent> ranking) {
    this.text = part.query.utterance.text;
    this.intent = intent;
    this.confidence = confidence;
    this.inScope = inScope;
    this.slots = Collections.unmodifiableList(slots);
    this.ranking = Collections.unmodifiableList(ranking);
    this.truncated = part.query.utterance.truncated;
    this.unlisted = Collections.unmodifiableList(unlisted);
    this.start = part.start;
    this.end = part.end;
  }

  /** The same result, with its confidence multiplied by {@code factor}. */
  Result(Result same, double factor) {
    text = same.text;
    intent = same.intent;
    confidence = same.confidence * factor;
    inScope = same.inScope;
    slots = same.slots;
    ranking = same.ranking;
    truncated = same.truncated;
    unlisted = same.unlisted;
    start = same.start;
    end = same.end;
  }

  static Result rejection(Part part, double inScope, List<RankedIntent> ranking) {
    List<Slot> none = Collections.emptyList();
    return new Result(part, null, 0, inScope, none, none, ranking);
  }

  @Override
  public String toString() {
    return intent + " (" + confidence + ") " + slots;
  }
}
