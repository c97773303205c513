import os

# LangChain would send traces to its makers' service if a developer's shell asked for it.
for name in ("LANGSMITH_TRACING", "LANGCHAIN_TRACING"):
    os.environ[name] = os.environ[f"{name}_V2"] = "false"
