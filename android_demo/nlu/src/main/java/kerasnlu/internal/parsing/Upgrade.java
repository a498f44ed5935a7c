package kerasnlu.internal.parsing;

import kerasnlu.internal.Resources;
import org.json.JSONException;
import org.json.JSONObject;

/** Brings the assets of an older file up to date as they load. Nothing else knows of formats. */
public final class Upgrade {
  /** The layout of the assets. A new behaviour is a feature, and leaves this as it is. */
  public static final int FORMAT_VERSION = 2;

  private static final String FORMAT_1_CONSTANTS =
      "{for_slot: 14, for_bounds: 4, unseen_penalty: 3, overruled_penalty: 200,"
          + " unlisted_factor: 0.3}";

  private Upgrade() {}

  /** Changes a file's manifest, and the data of its features by name, to what is written today. */
  public static void apply(JSONObject manifest, JSONObject features) throws JSONException {
    if (manifest.isNull("constants")) {
      manifest.put("constants", new JSONObject(FORMAT_1_CONSTANTS));
    }
    JSONObject constants = manifest.getJSONObject("constants");
    if (!constants.has("max_own_lift")) {
      constants.put("max_own_lift", 1);
    }
    if (!constants.has("next_item")) {
      constants.put("next_item", 0);
    }
    manifest.put("argmax", manifest.optBoolean("argmax"));
    if (features.has("heard_lists")) { // its sounds could be compared only for equality
      JSONObject kept = (JSONObject) features.remove("heard_lists");
      JSONObject tables = new JSONObject(Resources.text("text/phonetics.json"));
      tables.put("spoken", kept.get("spoken")).put("accents", kept.get("accents"));
      features.put("phonetics", tables);
    }
  }
}
