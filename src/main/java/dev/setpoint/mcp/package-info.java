/** The MCP server. A tool is a command line, run in this process, so it can decide nothing that the command doesn't. */
@NullMarked
package dev.setpoint.mcp;

import org.jspecify.annotations.NullMarked;
