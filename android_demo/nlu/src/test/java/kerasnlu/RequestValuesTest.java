package kerasnlu;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import kerasnlu.internal.text.Word;
import kerasnlu.internal.values.context.RequestValues;
import kerasnlu.internal.values.context.Resolved;
import kerasnlu.internal.values.context.SlotWords;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameter;
import org.junit.runners.Parameterized.Parameters;

/** The worked requests, which lie beside the vectors, that every port must match. */
@RunWith(Parameterized.class)
public final class RequestValuesTest {
  @Parameter public String line;

  @Parameters(name = "{0}")
  public static List<String> requests() throws IOException {
    return Files.readAllLines(Fixtures.path("vectors").resolveSibling("requests.jsonl"));
  }

  @Test
  public void aWorkedRequestHasItsValues() throws JSONException {
    JSONObject request = new JSONObject(line);
    List<Word> words = Fixtures.CHARACTERS.words(request.getString("text"));
    JSONArray expected = request.getJSONArray("slots");
    List<SlotWords> slots = new ArrayList<>();
    for (int index = 0; index < expected.length(); index++) {
      JSONObject slot = expected.getJSONObject(index);
      slots.add(
          new SlotWords(
              (String) field(slot, "type"),
              wordsBefore(words, slot.getInt("start")),
              wordsBefore(words, slot.getInt("end")),
              (String) field(slot, "role"),
              (String) field(slot, "group"),
              null));
    }
    TemporalAccessor now = DateTimeFormatter.ISO_DATE_TIME.parse(request.getString("now"));
    List<Resolved> found =
        RequestValues.resolveAll(
            slots, words, LocalDateTime.from(now), now.query(TemporalQueries.offset()));
    for (int index = 0; index < expected.length(); index++) {
      JSONObject slot = expected.getJSONObject(index);
      assertEquals(field(slot, "value"), found.get(index).value);
      assertEquals(slot.optBoolean("relative"), found.get(index).relative);
      assertEquals(field(slot, "change"), found.get(index).change);
    }
  }

  private static int wordsBefore(List<Word> words, int place) {
    return (int) words.stream().filter(word -> word.start < place).count();
  }

  private static Object field(JSONObject slot, String name) throws JSONException {
    Object value = slot.isNull(name) ? null : slot.get(name);
    return value instanceof Integer ? (Object) slot.getLong(name) : value;
  }
}
