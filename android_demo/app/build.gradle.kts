plugins {
    id("com.android.application") version "8.13.2"
}

android {
    namespace = "kerasnlu.demo"
    compileSdk = 36

    defaultConfig {
        minSdk = 26 // for java.time
        targetSdk = 36
        versionCode = 1
        versionName = "1.0"
    }

    compileOptions {
        sourceCompatibility = JavaVersion.VERSION_11
        targetCompatibility = JavaVersion.VERSION_11
    }

    androidResources {
        noCompress += "tflite" // so that the model can be mapped, not copied
    }
}

dependencies {
    implementation(project(":nlu"))
    implementation("com.google.ai.edge.litert:litert:2.1.5")
}
