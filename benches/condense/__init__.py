"""Times a LangChain retriever whose condense step is Segue, and the same one with a local LLM."""
