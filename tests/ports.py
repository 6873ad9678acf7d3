import socket


def spare_port():
    """For a server that must be told its port. Tests running beside this one won't be given it."""
    # The end that closes first lingers, and meanwhile its port is given out only by number.
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = spare.getsockname()
        with socket.create_connection(address):
            spare.accept()[0].close()
    return address[1]
