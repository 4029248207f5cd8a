<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.roundhouse</groupId>
    <artifactId>roundhouse-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>baseline</artifactId>
  <description>For benchmarks: a Minestom server that only relays moves.</description>

  <dependencies>
    <dependency>
      <groupId>net.minestom</groupId>
      <artifactId>minestom</artifactId>
      <version>2026.07.01-26.1.2</version>
    </dependency>
  </dependencies>
</project>
