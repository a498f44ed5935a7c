package kerasnlu.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** JSON arrays and objects as Java's collections, which Android's org.json doesn't offer. */
public final class Json {
  private Json() {}

  public static List<String> keys(JSONObject object) throws JSONException {
    return object.length() == 0 ? new ArrayList<>() : strings(object.names());
  }

  public static List<String> strings(JSONArray array) throws JSONException {
    List<String> strings = new ArrayList<>(array.length());
    for (int index = 0; index < array.length(); index++) {
      strings.add(array.isNull(index) ? null : array.getString(index));
    }
    return strings;
  }

  public static Map<String, String> strings(JSONObject object) throws JSONException {
    Map<String, String> strings = new HashMap<>();
    for (String key : keys(object)) {
      strings.put(key, object.getString(key));
    }
    return strings;
  }

  /** An object whose keys are single characters. */
  public static Map<Integer, String> byCodePoint(JSONObject object) throws JSONException {
    Map<Integer, String> table = new HashMap<>();
    for (String character : keys(object)) {
      table.put(character.codePointAt(0), object.getString(character));
    }
    return table;
  }

  public static int[] integers(JSONArray array) throws JSONException {
    int[] integers = new int[array.length()];
    for (int index = 0; index < integers.length; index++) {
      integers[index] = array.getInt(index);
    }
    return integers;
  }

  public static float[] floats(JSONArray array) throws JSONException {
    float[] floats = new float[array.length()];
    for (int index = 0; index < floats.length; index++) {
      floats[index] = (float) array.getDouble(index);
    }
    return floats;
  }
}
