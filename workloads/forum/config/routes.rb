Rails.application.routes.draw do
  root to: redirect("/latest")

  get "up", to: "rails/health#show"

  get "login", to: "sessions#new"
  post "login", to: "sessions#create"
  delete "logout", to: "sessions#destroy"

  get "latest", to: "topics#index"
  resources :topics, only: %i[show new create] do
    resources :posts, only: :create
    resource :draft, only: :update
  end
  resource :search, only: :show
end
