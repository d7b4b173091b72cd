"""What the exports to learning management systems share.

Their XML is written as text, not through a tree. Most of it is HTML that was converted once for all versions,
and each question must be bytes that can wait on disk. The tests read it all back with an XML parser.
"""
