"""An MCP server on standard input and output, whose refund is stuck on a lock."""

from typing import Literal

from mcp.server import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations

server = MCPServer("desk")


@server.tool()
def refund(order: str, strategy: Literal["retry-immediately", "wait-for-lock"]) -> CallToolResult:
    is_locked = strategy != "wait-for-lock"
    text = "refund is blocked: ledger row is locked" if is_locked else "Refunded."
    return CallToolResult(content=[TextContent(type="text", text=text)], is_error=is_locked)


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def ledger() -> str:
    return "One row."


server.run()
