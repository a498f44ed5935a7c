package kerasnlu;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import kerasnlu.internal.values.Resolver;
import org.json.JSONException;
import org.json.JSONObject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameter;
import org.junit.runners.Parameterized.Parameters;

/** The worked examples that every port of the typed values must match. */
@RunWith(Parameterized.class)
public final class ValuesTest {
  @Parameter public String line;

  @Parameters(name = "{0}")
  public static List<String> vectors() throws IOException {
    return Files.readAllLines(Fixtures.path("vectors"));
  }

  @Test
  public void aWorkedExampleHasItsValue() throws JSONException {
    JSONObject vector = new JSONObject(line);
    TemporalAccessor now = DateTimeFormatter.ISO_DATE_TIME.parse(vector.getString("now"));
    Object value =
        Resolver.resolve(
            vector.getString("kind"),
            Fixtures.CHARACTERS.words(vector.getString("text")),
            LocalDateTime.from(now),
            now.query(TemporalQueries.offset()));
    Object expected = vector.isNull("value") ? null : vector.get("value");
    assertEquals(expected instanceof Integer ? (Object) vector.getLong("value") : expected, value);
  }
}
