// Runs a SavedModel as TF Serving does: through TensorFlow's C++ LoadSavedModel and a Session.
//   run_saved_model FOLDER INPUT OUTPUT...
// Tensors are named as in a SignatureDef. Each line of stdin is a request: its texts in hex, each
// followed by a comma. Each output is then printed on a line of its own, flat, in the same form.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorflow/c/c_api.h"
#include "tensorflow/c/tf_tstring.h"

static void check(TF_Status *status) {
  if (TF_GetCode(status) != TF_OK) {
    fprintf(stderr, "%s\n", TF_Message(status));
    exit(1);
  }
}

static TF_Output named(TF_Graph *graph, char *name) {
  TF_Operation *operation = TF_GraphOperationByName(graph, strsep(&name, ":"));
  return (TF_Output){operation, atoi(name)};
}

static TF_Tensor *texts_of(char *line) {
  int64_t count = 0;
  for (char *c = line; *c; c++) count += *c == ',';
  TF_Tensor *tensor = TF_AllocateTensor(TF_STRING, &count, 1, count * sizeof(TF_TString));
  TF_TString *texts = TF_TensorData(tensor);
  for (int64_t i = 0; i < count; i++) {
    char *hex = strsep(&line, ",");
    size_t size = strlen(hex) / 2;
    for (size_t j = 0; j < size; j++) {
      hex[j] = strtol((char[]){hex[2 * j], hex[2 * j + 1], '\0'}, NULL, 16);
    }
    TF_StringInit(&texts[i]);
    TF_StringCopy(&texts[i], hex, size);
  }
  return tensor;
}

static void print(TF_Tensor *tensor) {
  TF_DataType type = TF_TensorType(tensor);
  for (int64_t i = 0; i < TF_TensorElementCount(tensor); i++) {
    size_t size = TF_DataTypeSize(type);
    const char *bytes = (char *)TF_TensorData(tensor) + i * size;
    if (type == TF_STRING) {
      const TF_TString *text = (TF_TString *)TF_TensorData(tensor) + i;
      size = TF_StringGetSize(text), bytes = TF_StringGetDataPointer(text);
    }
    for (size_t j = 0; j < size; j++) printf("%02x", (unsigned char)bytes[j]);
    putchar(',');
  }
  putchar('\n');
}

int main(int argc, char **argv) {
  TF_Status *status = TF_NewStatus();
  TF_Graph *graph = TF_NewGraph();
  const char *tag = "serve";
  TF_Session *session = TF_LoadSessionFromSavedModel(TF_NewSessionOptions(), NULL, argv[1], &tag, 1,
                                                     graph, NULL, status);
  check(status);  // the log says "success" even when an op is missing

  int count = argc - 3;
  TF_Output input = named(graph, argv[2]), outputs[count];
  for (int i = 0; i < count; i++) outputs[i] = named(graph, argv[3 + i]);

  char *line = NULL;
  for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
    TF_Tensor *texts = texts_of(line), *results[count];
    TF_SessionRun(session, NULL, &input, &texts, 1, outputs, results, count, NULL, 0, NULL, status);
    check(status);
    for (int i = 0; i < count; i++) print(results[i]);
  }
  TF_CloseSession(session, status);
  check(status);
}
