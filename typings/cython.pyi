"""What Cython's pure-Python mode looks like to mypy: C numbers are Python numbers."""

import builtins
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeAlias, TypeVar

_T = TypeVar("_T")

bint: TypeAlias = bool
char: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
short: TypeAlias = builtins.int
ushort: TypeAlias = builtins.int
int: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
float: TypeAlias = builtins.float
void: TypeAlias = None

class _NoGil(AbstractContextManager[None, None]):
    def __call__(self, function: _T, /) -> _T: ...
    def __exit__(self, *error: object) -> None: ...

compiled: bool
nogil: _NoGil

def cclass(cls: _T, /) -> _T: ...
def cfunc(function: _T, /) -> _T: ...
def ccall(function: _T, /) -> _T: ...
def final(target: _T, /) -> _T: ...
def inline(function: _T, /) -> _T: ...
def exceptval(value: object = ..., *, check: bool = ...) -> Callable[[_T], _T]: ...
def cast(kind: type[_T], value: object, /) -> _T: ...
def declare(kind: type[_T], value: Any = ..., *, visibility: str = ...) -> _T: ...
