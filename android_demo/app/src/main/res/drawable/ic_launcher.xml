<?xml version="1.0" encoding="utf-8"?>
<!-- Two lines of text, with one slot highlighted. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="48dp"
    android:height="48dp"
    android:viewportWidth="48"
    android:viewportHeight="48">
    <path android:fillColor="#1A56B0" android:pathData="M0,0h48v48h-48z" />
    <path android:fillColor="#FFFFFF" android:pathData="M10,16h28v5h-28zM10,27h10v5h-10z" />
    <path android:fillColor="#FFC107" android:pathData="M23,27h15v5h-15z" />
</vector>
