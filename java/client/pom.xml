<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.roundhouse</groupId>
    <artifactId>roundhouse-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>roundhouse-client</artifactId>
  <description>Makes a game server a Roundhouse shard, through the agent beside it.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>
</project>
