"""The real settings, in a scratch home. `DATABASE_URL` and `REDIS_URL` choose the server set-up, as ever."""

import atexit
import os
import shutil
import tempfile
from urllib.parse import urlsplit

os.environ["HIGHGROUND_HOME"] = tempfile.mkdtemp(prefix="highground-tests-")
atexit.register(shutil.rmtree, os.environ["HIGHGROUND_HOME"], ignore_errors=True)
for _name in ("HIGHGROUND_URL", "EMAIL_URL"):
    os.environ.pop(_name, None)

# Tests start the site many times, and with this set each start would compile every module again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
if os.environ.get("REDIS_URL"):
    # Each xdist process has a database of its own, so its workers must not take another's messages.
    _number = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
    os.environ["REDIS_URL"] = urlsplit(os.environ["REDIS_URL"])._replace(path=f"/{_number}").geturl()

from config.settings import *  # noqa: E402, F403
from config.settings import CACHES, DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would list the static files anew
CACHES["default"]["KEY_PREFIX"] = HOME.name

# Jobs wait as rows until a test calls `run_jobs`. Tests marked `processes` use real workers.
DELIVERS_JOBS = False

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads contend for the write lock as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
