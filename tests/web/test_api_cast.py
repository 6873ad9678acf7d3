"""NPCs, counters and requests for advantage, through the API."""


def test_each_seat_sends_what_it_may(hall):
    client = hall.stranger()

    def call(method, path, token, status=200, /, **fields):
        response = client.api(method, path, token, **({"json": fields} if fields else {}))
        assert response.status_code == status, response.text
        return response.json()

    made = call("POST", "/campaigns", hall.site.host_link, name="Cliffs", game="cogs")
    at, gm = f"/campaigns/{made['campaign']}", made["token"]
    ada = call("POST", "/join", "none", invitation=call("GET", at, gm)["invitation"], name="Ada")
    ada = ada["token"]

    def send(token, kind, status=200, /, **fields):
        return call("POST", f"{at}/commands/{kind}", token, status, **fields)

    send(ada, "cogs.create", name="Wren", attributes={"agility": 1})
    for kind, fields in {
        "cogs.npc": {"line": "Guard: might +2"},
        "copy": {"character": "Guard"},
        "stage": {"character": "Guard 2", "off": True},
        "counter": {"name": "alarm", "max": 6, "players": True},
    }.items():
        send(ada, kind, 403, **fields)
        send(gm, kind, **fields)
    send(ada, "counter", name="alarm", add=2)
    send(ada, "cogs.attribute", character="Wren", name="agility", value=2)
    assert send(ada, "cogs.ask", character="Wren", advantage=True)["wants_advantage"]
    table = call("GET", at, ada)
    staged = {sheet["name"]: sheet["off_stage"] for sheet in table["sheets"]}
    assert staged == {"Wren": False, "Guard": False, "Guard 2": True}
    assert table["counters"] == [
        {"name": "alarm", "value": 2, "hidden": False, "max": 6, "players": True}
    ]
