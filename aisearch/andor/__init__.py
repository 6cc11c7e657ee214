"""AND/OR graphs: reductions, labelling, the blind searches, AO* and solution trees."""
