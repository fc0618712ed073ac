"""A club's first page: what do I owe, and what is happening?"""
