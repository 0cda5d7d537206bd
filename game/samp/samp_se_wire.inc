// Writing requests and reading replies. Every number is a cell in hex, so no digit of a
// float is lost, and neither server's format() is relied on.

#define MAX_REQUEST 8000 // SA-MP cuts a body at 8192 bytes

new Request[MAX_REQUEST], RequestLength;

PutText(const text[])
{
    for (new i = 0; text[i]; i++) Request[RequestLength++] = text[i];
    Request[RequestLength] = '\0';
}

PutDigits(value, count)
{
    static const digits[] = "0123456789abcdef";
    while (count--) Request[RequestLength++] = digits[(value >>> (4 * count)) & 0xF];
    Request[RequestLength] = '\0';
}

PutCell(value)
{
    new count = 1;
    while (count < 8 && (value >>> (4 * count))) count++;
    PutText(" ");
    PutDigits(value, count);
}

// In hex too, so that nothing a player types can start a word or a line.
PutPlayersText(const text[])
{
    PutText(" :");
    for (new i = 0; text[i]; i++) PutDigits(text[i] & 0xFF, 2);
}

// The digit's value, or -1.
HexValue(character)
{
    if ('0' <= character <= '9') return character - '0';
    if ('a' <= character <= 'f') return character - 'a' + 10;
    if ('A' <= character <= 'F') return character - 'A' + 10;
    return -1;
}

// Each Take function moves `at` past what it has read, and is false if that is not there.
bool:TakeText(const reply[], &at, const expected[])
{
    for (new i = 0; expected[i]; i++)
    {
        if (reply[at] != expected[i]) return false;
        at++;
    }
    return true;
}

bool:TakeCell(const reply[], &at, &value)
{
    if (!TakeText(reply, at, " ")) return false;
    new start = at;
    for (value = 0; HexValue(reply[at]) >= 0; at++) value = (value << 4) | HexValue(reply[at]);
    return 1 <= at - start <= 8;
}

// Bit patterns are compared, since Pawn's comparisons let NaN through.
bool:TakeVector(const reply[], &at, Float:vector[3], Float:limit)
{
    for (new i = 0, bits; i < 3; i++)
    {
        if (!TakeCell(reply, at, bits) || (bits & 0x7FFFFFFF) > _:limit) return false;
        vector[i] = Float:bits;
    }
    return true;
}

// The rest of the line, with nothing left in it that the game would act on.
TakeMessage(const reply[], &at, message[], size = sizeof message)
{
    new length = 0;
    for (TakeText(reply, at, " "); reply[at] && reply[at] != '\n' && length < size - 1; at++)
    {
        new c = reply[at];
        message[length++] = (' ' <= c <= 'z' && c != '%') ? c : '?';
    }
    message[length] = '\0';
}

// False at the end of the reply.
bool:TakeLineEnd(const reply[], &at)
{
    while (reply[at] && reply[at] != '\n') at++;
    return TakeText(reply, at, "\n");
}

bool:AreFinite(Float:x, Float:y, Float:z)
{
    return (_:(x + y + z) & 0x7F800000) != 0x7F800000;
}
