// What a pilot asks for, by key or in the chat.

public OnPlayerKeyStateChange(playerid, KEY:newkeys, KEY:oldkeys)
{
    if (Pilots[playerid][Vehicle] && (newkeys & TOGGLE_KEY) && !(oldkeys & TOGGLE_KEY))
    {
        Ask(playerid, VERB_ENGAGE, "");
    }
    return 1;
}

public OnPlayerCommandText(playerid, cmdtext[])
{
    for (new verb = 0; verb < sizeof Verbs; verb++)
    {
        new end = 1 + strlen(Verbs[verb]);
        if (strlen(cmdtext) < end || strcmp(cmdtext[1], Verbs[verb], true, end - 1)) continue;
        if (cmdtext[end] != '\0' && cmdtext[end] != ' ') continue;
        while (cmdtext[end] == ' ') end++;

        if (!Pilots[playerid][Vehicle]) Tell(playerid, "Refused: you are not flying a plane");
        else if (strlen(cmdtext[end]) > MAX_ARGUMENT) Tell(playerid, "Refused: that is too long");
        else Ask(playerid, verb, cmdtext[end]);
        return 1;
    }
    return 0;
}

Ask(playerid, verb, const argument[])
{
    ChatId[playerid][verb] = ++Serial;
    ChatTime[playerid][verb] = GetTickCount();
    ChatArgument[playerid][verb][0] = '\0';
    strcat(ChatArgument[playerid][verb], argument, MAX_ARGUMENT + 1);
}

Tell(playerid, const message[])
{
    SendClientMessage(playerid, 0x9FD8FFFF, message);
}
