import { StrictMode, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { Chat } from './chat.jsx'

// Your own sign-in goes here. Never build a token into a page that you publish.
const getToken = async () => import.meta.env.VITE_MILLRACE_TOKEN

function Shop() {
  const [count, setCount] = useState(0)
  const addToCart = {
    name: 'add_to_cart',
    description: "Puts the blue kettle in the user's cart",
    run() {
      setCount((before) => before + 1)
      return `The cart holds ${count + 1}.`
    },
  }
  return (
    <>
      <h1>Blue kettle</h1>
      <p>
        In your cart: <output>{count}</output>
      </p>
      <Chat url={import.meta.env.VITE_MILLRACE_URL} token={getToken} tools={[addToCart]} />
    </>
  )
}

createRoot(document.querySelector('main')).render(
  <StrictMode>
    <Shop />
  </StrictMode>,
)
