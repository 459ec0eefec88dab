Not ready.
-> END
