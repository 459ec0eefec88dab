title = La Liebre y el Farol
begin = Entrar
settings = Ajustes
controls = Controles
quit = Salir
paused = En pausa
resume = Continuar
leave = Volver al inicio
leave-sure = ¿Dejar la posada?
leave-no = Quedarse un rato
leave-yes = Salir a la lluvia
loading-hint = Junto al hogar se está más caliente.

walk = Andar
hop = Saltar
talk = Hablar
pause = Pausa

## The HUD

coins = { $count ->
        [one] { $count } moneda
       *[other] { $count } monedas
    }
warmth = Calor
aim = { $bed ->
        [true] Caliéntate junto al fuego
       *[false] Busca cama para esta noche
    }
prompt = [{ $button }] Hablar

## Subtitles

carter = El carretero
carter-rain = Tres días de lluvia, y mis nabos ahí fuera.
carter-song = He oído a una verja cantarla mejor.
carter-wheel = Si alguien encuentra una rueda en el camino, es mía.

## Conversations

marta-greeting = Pasa, y deja el mal tiempo fuera. ¿Qué va a ser?
marta-ask-bed = Una cama para esta noche. (3 monedas)
marta-bed = Arriba, bajo el techo de paja. { $Coins ->
        [one] Te queda una moneda
       *[other] Te quedan { $Coins } monedas
    }, así que gasta con cuidado.
marta-ask-soup = Sopa de trébol, por favor. (1 moneda)
marta-soup = Lleva al fuego desde el martes, y cada día está mejor.
marta-ask-odo = ¿Quién es el del laúd?
marta-odo = Odo. Vino por una noche, hace dos inviernos. Pídele una canción y quizá deje de afinar.
marta-ask-nothing = Nada, gracias.

odo-greeting = ¡Público! Tengo una canción corta y otra larga, y la larga es más cara.
odo-ask-short = La corta. (1 moneda)
odo-short = Largo el camino, la noche fría, y a Marta le debo todavía.
odo-ask-long = La larga. (20 monedas)
odo-long = ¿De verdad? Entonces tendré que escribirla.
odo-ask-fire = Solo vengo por el fuego.
odo-fire = Yo también. Acércate un poco y entrarás en calor.

## The framework's own words

leveret-language-name = Español
leveret-loading = Cargando
leveret-back = Volver
leveret-on = Sí
leveret-off = No
leveret-percent = { $percent } %
leveret-fullscreen = Pantalla completa
leveret-vsync = Sincronía vertical
leveret-frame-cap = Límite de fotogramas
leveret-no-cap = Ninguno
leveret-runs-minimised = Seguir al minimizar
leveret-ui-scale = Tamaño de la interfaz
leveret-language = Idioma
leveret-subtitles = Subtítulos
leveret-volume = Volumen
leveret-keyboard = Teclado
leveret-gamepad = Mando
leveret-unbound = Sin asignar
leveret-reset-controls = Restablecer
leveret-rebind-hint = Elige un botón para cambiarlo. { $clear } lo borra.
leveret-listening = Pulsa un botón para «{ $action }». Escape cancela.
leveret-listening-direction = { $action }: pulsa un botón para { $direction ->
        [up] arriba
        [down] abajo
        [left] la izquierda
        [right] la derecha
        [negative] menos, o la izquierda
       *[positive] más, o la derecha
    }. Escape cancela.
leveret-conflict = También es el botón de «{ $action }».
leveret-button-space = Espacio
leveret-button-delete = Supr
leveret-button-leftstick = Palanca izquierda
