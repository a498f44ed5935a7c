package kerasnlu;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kerasnlu.Labels.SlotLabel;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The assets that a model carries beside its network, as {@code runtime/bundle.py} writes them. */
final class Bundle {
  final Characters characters;
  final Tokenizer tokenizer;
  final Labels labels;
  final Lists lists;

  /** Words that training saw often, about which a list tells the network nothing new. */
  final Set<String> commonWords;

  /** The type of each slot that has one, by the slot's name. */
  final Map<String, String> types;

  final double threshold;
  final Calibration parseCalibration;
  final Calibration slotCalibration;

  /** A CRF's scores, {@code [previous tag][next tag]}, or null. */
  final float[][] transitions;

  /** Whether each word takes its own best tag, even where the sequence isn't valid. */
  final boolean argmax;

  Bundle(JSONObject manifest, JSONObject characters, JSONArray lists, String[] vocabulary)
      throws JSONException {
    this.characters = characters(characters);
    tokenizer =
        new Tokenizer(
            this.characters,
            new WordPiece(vocabulary, manifest.getInt("unknown_id")),
            manifest.getInt("start_id"),
            manifest.getInt("end_id"),
            manifest.getInt("max_pieces"));
    List<String> listNames = new ArrayList<>();
    Entries[] entries = new Entries[lists.length()];
    for (int list = 0; list < entries.length; list++) {
      listNames.add(lists.getJSONObject(list).getString("name"));
      entries[list] = entries(lists.getJSONObject(list));
    }
    this.lists = new Lists(entries);
    labels = labels(manifest, listNames);
    commonWords = new HashSet<>(strings(manifest.getJSONArray("common_words")));
    types = strings(manifest.getJSONObject("types"));
    threshold = manifest.getDouble("threshold");
    parseCalibration = calibration(manifest.getJSONArray("parse_calibration"));
    slotCalibration = calibration(manifest.getJSONArray("slot_calibration"));
    JSONArray crf = manifest.optJSONArray("transitions");
    transitions = crf == null ? null : matrix(crf, labels.tagCount);
    argmax = manifest.optBoolean("argmax");
  }

  private static Characters characters(JSONObject table) throws JSONException {
    JSONArray steps = table.getJSONArray("steps");
    int[] starts = new int[steps.length()];
    for (int run = 0, start = 0; run < starts.length; run++) {
      start += steps.getInt(run);
      starts[run] = start;
    }
    Map<Integer, String> foldings = new HashMap<>();
    strings(table.getJSONObject("foldings"))
        .forEach((character, folded) -> foldings.put(character.codePointAt(0), folded));
    return new Characters(starts, table.getString("classes"), foldings);
  }

  private static Entries entries(JSONObject list) throws JSONException {
    JSONArray phrases = list.getJSONArray("phrases");
    JSONArray values = list.getJSONArray("values");
    Map<String, Object> listed = new HashMap<>();
    for (int index = 0; index < phrases.length(); index++) {
      listed.put(phrases.getString(index), value(values.get(index)));
    }
    return new Entries(listed, list.getBoolean("closed"), strings(list.getJSONArray("seen")));
  }

  private static Object value(Object json) {
    if (json instanceof Integer || json instanceof Long) {
      return ((Number) json).longValue();
    }
    return json instanceof Number ? (Object) ((Number) json).doubleValue() : (String) json;
  }

  private static Labels labels(JSONObject manifest, List<String> listNames) throws JSONException {
    JSONArray rows = manifest.getJSONArray("slots");
    SlotLabel[] slots = new SlotLabel[rows.length()];
    for (int slot = 0; slot < slots.length; slot++) {
      List<String> row = strings(rows.getJSONArray(slot));
      String name = row.get(0);
      slots[slot] = new SlotLabel(name, row.get(1), row.get(2), listNames.indexOf(name));
    }
    rows = manifest.getJSONArray("intent_slots");
    BitSet[] intentSlots = new BitSet[rows.length()];
    for (int intent = 0; intent < intentSlots.length; intent++) {
      JSONArray row = rows.getJSONArray(intent);
      intentSlots[intent] = new BitSet();
      for (int index = 0; index < row.length(); index++) {
        intentSlots[intent].set(row.getInt(index));
      }
    }
    return new Labels(strings(manifest.getJSONArray("intents")), listNames, slots, intentSlots);
  }

  private static Calibration calibration(JSONArray pair) throws JSONException {
    return new Calibration(pair.getDouble(0), pair.getDouble(1));
  }

  private static float[][] matrix(JSONArray rows, int size) throws JSONException {
    float[][] matrix = new float[size][size];
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        matrix[row][column] = (float) rows.getJSONArray(row).getDouble(column);
      }
    }
    return matrix;
  }

  private static List<String> strings(JSONArray array) throws JSONException {
    List<String> strings = new ArrayList<>(array.length());
    for (int index = 0; index < array.length(); index++) {
      strings.add(array.isNull(index) ? null : array.getString(index));
    }
    return strings;
  }

  private static Map<String, String> strings(JSONObject object) throws JSONException {
    Map<String, String> strings = new HashMap<>();
    for (Iterator<?> keys = object.keys(); keys.hasNext(); ) {
      String key = (String) keys.next();
      strings.put(key, object.getString(key));
    }
    return strings;
  }
}
