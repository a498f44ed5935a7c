package kerasnlu;

import java.io.IOException;

/** A file is not a model that this library can run. The message says what to do about it. */
public final class ModelException extends IOException {
  private static final long serialVersionUID = 1L;

  ModelException(String message) {
    super(message);
  }

  ModelException(String message, Throwable cause) {
    super(message, cause);
  }
}
