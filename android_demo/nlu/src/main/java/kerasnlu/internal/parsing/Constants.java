package kerasnlu.internal.parsing;

import org.json.JSONObject;

/** The parser's numbers. Scores are in nats. The defaults are format 1's, whose files have none. */
public final class Constants {
  /** What the confidence is multiplied by when the end of a text, which may undo it, is unread. */
  public static final double TRUNCATED_FACTOR = 0.25;

  /** How many times likelier an intent becomes when the caller names it among the intents. */
  public static final double CONTEXT_ODDS = 5;

  /** How much likelier each word of a listed entry of full strength is to be in the slot. */
  public final double forSlot;

  /** How much less likely the slot is to have other bounds than such an entry's. */
  public final double forBounds;

  /** What each word pays for a slot that the intent never had in training. */
  public final float unseenPenalty;

  /** The same, where the caller's choice of intents overruled the network's. */
  public final float overruledPenalty;

  /** What the confidence is multiplied by when a closed list refuses some words. */
  public final double unlistedFactor;

  public Constants(JSONObject stated) {
    forSlot = stated.optDouble("for_slot", 14);
    forBounds = stated.optDouble("for_bounds", 4);
    unseenPenalty = (float) stated.optDouble("unseen_penalty", 3);
    overruledPenalty = (float) stated.optDouble("overruled_penalty", 200);
    unlistedFactor = stated.optDouble("unlisted_factor", 0.3);
  }
}
