package kerasnlu;

import static java.util.Arrays.asList;
import static java.util.Collections.nCopies;
import static java.util.Collections.singletonMap;
import static java.util.stream.Collectors.toList;
import static kerasnlu.ParseOptions.DEFAULT;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import kerasnlu.host.HostNetwork;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;

/** The public interface, on a real model and the real LiteRT. */
public final class NluTest {
  private static final ParseOptions ACCEPT = DEFAULT.withThreshold(0);

  private Nlu nlu;

  @Before
  public void open() throws IOException {
    nlu = Nlu.open(Fixtures.path("model").toFile(), HostNetwork::new);
  }

  @After
  public void close() {
    nlu.close();
  }

  @Test
  public void aTextWithoutWordsHasNoIntentEvenWithRejectionOff() {
    for (String text : asList("", " \t\n", "\u200b\0\ud800")) {
      assertNull(nlu.parse(text, ACCEPT).intent);
    }
  }

  @Test
  public void aRejectionHasNoSlotsButKeepsItsRanking() {
    Result accepted = nlu.parse("play jazz", ACCEPT);
    Result rejected = nlu.parse("play jazz", DEFAULT.withThreshold(Math.nextUp(accepted.inScope)));
    assertEquals("null (0.0) []", rejected.toString());
    assertEquals(accepted.intent, rejected.ranking.get(0).name);
  }

  @Test
  public void anIntentWithNoThresholdOfItsOwnHasTheModels() {
    assertEquals(nlu.threshold(), nlu.threshold(nlu.intents().get(0)), 0);
    assertThrows(IllegalArgumentException.class, () -> nlu.threshold("NoSuchIntent"));
  }

  @Test
  public void theFilterOverrulesTheFirstChoice() {
    String second = nlu.parse("play jazz", ACCEPT).ranking.get(1).name;
    Result result = nlu.parse("play jazz", ACCEPT.withIntents(second));
    assertEquals(second, result.intent);
    assertEquals("[" + second + " (1.0)]", result.ranking.toString());
  }

  @Test
  public void aListTakesEffectAtOnceAndStaysClosed() {
    String text = "🎉 Great Zorblax Hall";
    for (String slot : nlu.slots()) {
      nlu.setList(slot, singletonMap("the hall", asList("great zorblax hall")), true);
    }
    Slot found = nlu.parse(text, ACCEPT).slots.get(0);
    assertEquals(asList("the hall", 3, 21), asList(found.value, found.start, found.end));
    for (String slot : nlu.slots()) {
      nlu.setList(slot, asList("elsewhere"));
    }
    assertEquals(asList(), nlu.parse("play jazz in " + text, ACCEPT).slots);
  }

  @Test
  public void aTurkishLocaleChangesNothing() {
    Locale usual = Locale.getDefault();
    String expected = nlu.parse("set a timer in five minutes", ACCEPT).ranking.toString();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      assertEquals(expected, nlu.parse("SET A TIMER IN FIVE MINUTES", ACCEPT).ranking.toString());
    } finally {
      Locale.setDefault(usual);
    }
  }

  @Test
  public void threadsGetTheResultsThatOneWould() throws Exception {
    List<String> texts = new ArrayList<>();
    for (int count = 1; count <= 40; count++) {
      texts.add(String.join(" ", nCopies(count, count % 2 == 0 ? "jazz" : "kitchen")));
    }
    nlu.setList(nlu.slots().get(0), asList("kitchen"));
    Callable<List<String>> parseAll =
        () -> {
          nlu.setList(nlu.slots().get(0), asList("kitchen"));
          return texts.stream().map(text -> nlu.parse(text, ACCEPT).toString()).collect(toList());
        };
    List<String> alone = parseAll.call();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (Future<List<String>> results : threads.invokeAll(nCopies(24, parseAll))) {
        assertEquals(alone, results.get());
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  public void aModelOpensFromPartOfAHeapBuffer() throws IOException {
    byte[] model = Fixtures.model();
    ByteBuffer buffer = ByteBuffer.allocate(model.length + 10);
    buffer.put(new byte[3]).put(model).flip().position(3);
    try (Nlu copy = Nlu.open(buffer, HostNetwork::new)) {
      assertEquals(nlu.parse("play jazz").toString(), copy.parse("play jazz").toString());
    }
    assertEquals(3, buffer.position());
  }

  @Test
  public void aClosedModelRefusesToParse() {
    nlu.close();
    assertThrows(IllegalStateException.class, () -> nlu.parse("play jazz"));
  }

  @Test
  public void aBadArgumentIsNamed() {
    String intents = String.join(", ", nlu.intents());
    refused("no intent \"Jump\"; this model has: " + intents, () -> parseAmong("Jump"));
    refused("one or more", this::parseAmong);
    refused("from 0 to 1", () -> DEFAULT.withThreshold(1.5));
    refused("from 0 to 1", () -> DEFAULT.withThreshold(Double.NaN));
    refused("no list \"pet\"", () -> nlu.setList("pet", asList("cat")));
    List<String> essay = asList(String.join("", nCopies(501, "a")));
    refused("an entry of 501 characters", () -> nlu.setList(nlu.slots().get(0), essay));
    List<String> many = nCopies(1_000_000, "a");
    refused("more than 1,000,000", () -> nlu.setList(nlu.slots().get(0), singletonMap("b", many)));
  }

  private void parseAmong(String... intents) {
    nlu.parse("x", DEFAULT.withIntents(intents));
  }

  private static void refused(String expected, ThrowingRunnable mistake) {
    String message = assertThrows(IllegalArgumentException.class, mistake).getMessage();
    assertTrue(message, message.contains(expected));
  }
}
