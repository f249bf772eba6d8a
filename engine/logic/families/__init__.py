"""The finders, one module for each family. They build no words and change no grid."""
