<?xml version="1.0" encoding="UTF-8"?>
<checkstyle version="12.1.2">
</checkstyle>
