FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/homegame \
    && /opt/homegame/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home homegame && install -d -o homegame -g homegame -m 700 /data
COPY --from=build /opt/homegame /opt/homegame
ENV PATH=/opt/homegame/bin:$PATH \
    DJANGO_SETTINGS_MODULE=tracker.settings \
    HOMEGAME_DATA=/data \
    PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["homegame", "serve", "--host", "0.0.0.0", "--port", "8000"]
