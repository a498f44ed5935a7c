package kerasnlu.demo;

import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import android.speech.RecognitionListener;
import android.speech.RecognizerIntent;
import android.speech.SpeechRecognizer;
import java.util.List;

/** Turns speech into text with the device's recogniser. Call it from the main thread. */
final class Dictation implements RecognitionListener {
  interface Listener {
    void onListening(boolean listening);

    /** All that has been heard so far. */
    void onHeard(String text);

    /** {@code message} is a string resource. */
    void onDictationFailed(int message);
  }

  private final Context application;
  private Listener listener;
  private SpeechRecognizer recognizer; // null unless listening

  Dictation(Context application) {
    this.application = application;
  }

  void setListener(Listener listener) {
    this.listener = listener;
    listener.onListening(isListening());
  }

  boolean isListening() {
    return recognizer != null;
  }

  /** Needs the RECORD_AUDIO permission. */
  void start() {
    if (!SpeechRecognizer.isRecognitionAvailable(application)) {
      listener.onDictationFailed(R.string.speech_unavailable);
    } else if (!isListening()) {
      recognizer = SpeechRecognizer.createSpeechRecognizer(application);
      recognizer.setRecognitionListener(this);
      recognizer.startListening(
          new Intent(RecognizerIntent.ACTION_RECOGNIZE_SPEECH)
              .putExtra(
                  RecognizerIntent.EXTRA_LANGUAGE_MODEL, RecognizerIntent.LANGUAGE_MODEL_FREE_FORM)
              .putExtra(RecognizerIntent.EXTRA_PREFER_OFFLINE, true)
              .putExtra(RecognizerIntent.EXTRA_PARTIAL_RESULTS, true));
      listener.onListening(true);
    }
  }

  /** Releases the microphone. The text that was heard so far stands. */
  void stop() {
    if (isListening()) {
      recognizer.destroy();
      recognizer = null;
      listener.onListening(false);
    }
  }

  @Override
  public void onPartialResults(Bundle results) {
    List<String> texts = results.getStringArrayList(SpeechRecognizer.RESULTS_RECOGNITION);
    if (texts != null && !texts.isEmpty() && !texts.get(0).isEmpty()) {
      listener.onHeard(texts.get(0));
    }
  }

  @Override
  public void onResults(Bundle results) {
    onPartialResults(results);
    stop();
  }

  @Override
  public void onError(int error) {
    stop();
    listener.onDictationFailed(messageFor(error));
  }

  private static int messageFor(int error) {
    switch (error) {
      case SpeechRecognizer.ERROR_NO_MATCH:
      case SpeechRecognizer.ERROR_SPEECH_TIMEOUT:
        return R.string.speech_not_heard;
      case SpeechRecognizer.ERROR_INSUFFICIENT_PERMISSIONS:
        return R.string.microphone_blocked;
      default:
        return R.string.speech_failed;
    }
  }

  @Override
  public void onReadyForSpeech(Bundle parameters) {}

  @Override
  public void onBeginningOfSpeech() {}

  @Override
  public void onRmsChanged(float decibels) {}

  @Override
  public void onBufferReceived(byte[] audio) {}

  @Override
  public void onEndOfSpeech() {}

  @Override
  public void onEvent(int type, Bundle parameters) {}
}
