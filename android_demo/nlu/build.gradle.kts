plugins {
    `java-library`
}

// What runs the library on a desktop JVM. None of it reaches an app.
val host: SourceSet by sourceSets.creating

dependencies {
    val androidJson = "com.vaadin.external.google:android-json:0.0.20131108.vaadin1"
    compileOnly(androidJson) // Android has org.json built in

    "hostImplementation"(sourceSets.main.get().output)
    "hostImplementation"(androidJson)
    "hostImplementation"("net.java.dev.jna:jna:5.13.0")

    testImplementation(host.runtimeClasspath)
    testImplementation("junit:junit:4.13.2")
}

java {
    sourceCompatibility = JavaVersion.VERSION_1_8
    targetCompatibility = JavaVersion.VERSION_1_8
}

tasks.withType<JavaCompile>().configureEach {
    options.release = 8 // the class library of Android 8, which is API level 26
    options.encoding = "UTF-8"
    options.compilerArgs.add("-Xlint:-options")
}

// Only the tests reach outside this folder, so it can be copied into another project.
tasks.test {
    val repository = rootDir.parentFile
    val model = rootDir.resolve("app/src/main/assets/nlu.tflite")
    val vectors = repository.resolve("tests/runtime/values/vectors.jsonl")
    val conformance = repository.resolve("tests/conformance")
    val wheel = fileTree(repository.resolve(".venv/lib")) {
        include("*/site-packages/ai_edge_litert/libLiteRt.*")
    }
    inputs.files(model, vectors, vectors.resolveSibling("requests.jsonl"), conformance)
    systemProperty("kerasnlu.model", model)
    systemProperty("kerasnlu.vectors", vectors)
    systemProperty("kerasnlu.conformance", conformance)
    systemProperty("kerasnlu.litert", findProperty("litert") ?: wheel.firstOrNull() ?: "LiteRt")
}
