package kerasnlu.internal.decoding;

import java.util.Collections;
import java.util.List;
import kerasnlu.internal.Json;
import org.json.JSONException;
import org.json.JSONObject;

/** What it costs, in nats, for a slot to occur again in one utterance. */
public final class SlotCounts {
  /** For each slot; 0 for one that repeats in training. */
  final float[] costs;

  /** The same, where a joiner comes just before. */
  private final float[] joinedCosts;

  /** Words that join the items of a list, such as "and". */
  private final List<String> joiners;

  public SlotCounts(JSONObject fields) throws JSONException {
    costs = Json.floats(fields.getJSONArray("costs"));
    joinedCosts = Json.floats(fields.getJSONArray("joined_costs"));
    joiners = Json.strings(fields.getJSONArray("joiners"));
  }

  public boolean covers(int slotCount) {
    return costs.length == slotCount && joinedCosts.length == slotCount;
  }

  /** A joiner counts for the next two words, as in "and the lamp". */
  float cost(int slot, List<String> words, int word) {
    List<String> before = words.subList(Math.max(word - 2, 0), word);
    return Collections.disjoint(before, joiners) ? costs[slot] : joinedCosts[slot];
  }
}
