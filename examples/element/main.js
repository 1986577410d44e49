import '@millrace/element'

const chat = document.querySelector('millrace-chat')
const cart = document.querySelector('output')

// Your own sign-in goes here. Never build a token into a page that you publish.
chat.token = async () => import.meta.env.VITE_MILLRACE_TOKEN
chat.context = () => [{ name: document.title, text: document.querySelector('main').textContent }]
chat.tools = [
  {
    name: 'add_to_cart',
    description: "Puts the product on this page in the user's cart",
    run() {
      cart.value = Number(cart.value) + 1
      return `The cart holds ${cart.value}.`
    },
  },
]
