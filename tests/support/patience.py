"""Asking the coach, which may say to ask again."""


async def patiently(player, method, path, body=None):
    while True:
        request = player.http.request(method, player.url + path, json=body, headers=player.headers)
        async with request as response:
            if response.status != 202:
                return response.status, await response.json()


async def code_of(player, method, path, body=None):
    status, reply = await patiently(player, method, path, body)
    return status, reply["code"]
